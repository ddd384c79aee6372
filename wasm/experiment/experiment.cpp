#include "experiment/experiment.hpp"

#include <nlohmann/json.hpp>

#include "experiment/document.hpp"
#include "kinetic/kinetic.hpp"
#include "method/method.hpp"
#include "objective/objective.hpp"

namespace hdlab {

Experiment::Experiment(std::string_view text)
    : document_(std::make_shared<const Json>(readDocument(text))),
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
}

std::string Experiment::text() const { return document_->dump(); }

int Experiment::methodCount() const { return static_cast<int>(document_->at("methods").size()); }

const Json* Experiment::field(std::string_view path) const {
  const Json* node = document_.get();
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    node = node->is_array() ? &node->at(std::stoul(std::string(name))) : &node->at(name);
  }
  return node;
}

}  // namespace hdlab
