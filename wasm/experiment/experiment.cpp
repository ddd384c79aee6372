#include "experiment/experiment.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/method/method.hpp"
#include "catalog/objective/objective.hpp"
#include "experiment/document.hpp"
#include "experiment/sweep.hpp"
#include "language/upgrade.hpp"

namespace hdlab {
namespace {

template <class Node>
Node* find(Node& root, std::string_view path) {
  Node* node = &root;
  while (node != nullptr && !path.empty()) {
    const std::string_view name = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    std::size_t index = node->size();
    const bool isIndex =
        std::from_chars(name.data(), name.data() + name.size(), index).ptr == name.data() + name.size() &&
        index < node->size();
    if (node->is_array()) {
      node = isIndex ? &node->at(index) : nullptr;
    } else {
      node = node->contains(name) ? &node->at(name) : nullptr;
    }
  }
  return node;
}

// It keeps its `engine`, so that its reader can be told.
Json upToDate(Json document) {
  if (document["engine"] < 2) formula::upgradeFormulas(document);
  return document;
}

}  // namespace

Experiment::Experiment(std::string_view text)
    : document_(std::make_shared<const Json>(upToDate(readDocument(text)))),
      dimension_(document_->at("dimension").get<int>()),
      steps_(document_->at("steps").get<int>()),
      replicates_(document_->at("replicates").get<int>()) {
  const Settings objective = settings(1).child("objective");
  if (const auto check = objective.entryIn(objectives()).check) check(objective);
  for (int index = 0; index < methodCount(); ++index) {
    const Settings method = settings(1).element("methods", index);
    const MethodEntry& entry = method.entryIn(methods());
    const std::string path = "methods." + std::to_string(index);
    if (entry.check != nullptr) entry.check(method, path);
    if (!method.has("kinetic")) continue;
    const Settings kinetic = method.child("kinetic");
    if (const auto check = kinetic.entryIn(kinetics()).check) check(kinetic, path + ".kinetic");
  }
  Sweep(*this).check();
}

std::string Experiment::text() const { return document_->dump(); }

int Experiment::methodCount() const { return static_cast<int>(document_->at("methods").size()); }

const Json* Experiment::field(std::string_view path) const { return find(*document_, path); }

Experiment Experiment::with(std::span<const std::pair<std::string, double>> changes) const {
  Json changed = *document_;
  changed.erase("sweep");
  for (const auto& [path, value] : changes) {
    Json* field = find(changed, path);
    const std::size_t dot = path.rfind('.');
    (field != nullptr ? *field : (*find(changed, path.substr(0, dot)))[path.substr(dot + 1)]) = value;
  }
  return Experiment(changed.dump());
}

}  // namespace hdlab
