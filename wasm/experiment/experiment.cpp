#include "experiment/experiment.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "catalog/kinetic/kinetic.hpp"
#include "catalog/method/method.hpp"
#include "catalog/objective/compiled_problem.hpp"
#include "catalog/objective/objective.hpp"
#include "catalog/penalty/penalty.hpp"
#include "experiment/document.hpp"
#include "experiment/sweep.hpp"
#include "language/upgrade.hpp"
#include "schema/refusal.hpp"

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

// Whether the method can run under the document's penalty and noise.
void checkFit(const Settings& method, const std::string& path) {
  const MethodEntry& entry = method.entryIn(methods());
  const std::string name(entry.kind.name);
  const auto problem = objective::problemIfAny(method.root().child("objective"));
  if (entry.needsSet && !penaltyEntryOf(method).isSet)
    throw Refusal(path + ".kind",
                  name + " needs a set to stay in. Choose a box, a ball or the simplex as the penalty.");
  if (hasPenalty(method) && !entry.takesPenalty) {
    throw Refusal(path + ".kind",
                  name +
                      " cannot run under a penalty, since a proximal step after its own would move its fixed "
                      "point. Choose gradient-descent, fista, frank-wolfe or a rule.");
  }
  if (problem && problem->names.contains("h") && !method.has("text"))
    throw Refusal(
        path + ".kind",
        name + " cannot run on a problem with a penalty h of its own, which has no prox. Write a rule.");
  if (problem && problem->rows == 0 && noiseOf(method).entryIn(noises()).drawsRows) {
    throw Refusal(method.has("noise") ? path + ".noise.kind" : "noise.kind",
                  "minibatch draws rows, so the problem must call sample, as in i = sample(m) and f = "
                  "mean((A[i] @ x - b[i])^2).");
  }
}

}  // namespace

Experiment::Experiment(std::string_view text)
    : document_(std::make_shared<const Json>(upToDate(readDocument(text)))),
      dimension_(document_->at("dimension").get<int>()),
      steps_(document_->at("steps").get<int>()),
      replicates_(document_->at("replicates").get<int>()) {
  const Settings objective = settings(1).child("objective");
  if (const auto check = objective.entryIn(objectives()).check) check(objective);
  if (const auto check = penaltyEntryOf(objective).check) check(settings(1).child("penalty"));
  for (int index = 0; index < methodCount(); ++index) {
    const Settings method = settings(1).element("methods", index);
    const MethodEntry& entry = method.entryIn(methods());
    const std::string path = "methods." + std::to_string(index);
    checkFit(method, path);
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
