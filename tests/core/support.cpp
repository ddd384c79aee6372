#include "support.hpp"

#include "experiment/refusal.hpp"

namespace hdlab::test {

Json fresh(const Kind& kind) {
  Json object{{"kind", kind.name}};
  for (const Parameter& parameter : kind.parameters) {
    if (parameter.initial && !parameter.optional) object[parameter.name] = *parameter.initial;
    if (!parameter.initialText.empty()) object[parameter.name] = parameter.initialText;
  }
  return object;
}

std::vector<int> someDimensions(const ObjectiveEntry& objective) {
  const auto [least, most, multipleOf] = objective.dimensions;
  std::vector<int> allowed;
  for (const int dimension : {1, 2, 3, 12}) {
    if (dimension >= least && dimension <= most && dimension % multipleOf == 0) allowed.push_back(dimension);
  }
  return allowed;
}

Json documentWith(const Json& objective, int dimension, const Json& method, int steps) {
  return {{"objective", objective},
          {"dimension", dimension},
          {"steps", steps},
          {"methods", Json::array({method})}};
}

std::vector<Outcome> runBlock(const Experiment& experiment, const std::vector<int>& replicates, int method,
                              std::span<const Variation> variations) {
  Batch batch(experiment, method, replicates, variations);
  while (!batch.finished()) batch.step();
  std::vector<Outcome> outcomes;
  outcomes.reserve(replicates.size());
  for (int lane = 0; lane < batch.shape().width; ++lane) outcomes.push_back(batch.outcome(lane));
  return outcomes;
}

Outcome runAlone(const Json& document, int replicate) {
  return runBlock(Experiment(document.dump()), {replicate})[0];
}

std::string refusalOf(const std::string& text) {
  try {
    const Experiment experiment(text);
    return "";
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
}

testing::AssertionResult sameBits(const Outcome& a, const Outcome& b) {
  const auto same = [](double p, double q) { return p == q || (std::isnan(p) && std::isnan(q)); };
  if (a.status == b.status && a.steps == b.steps && a.gradients == b.gradients && same(a.f, b.f) &&
      same(a.stepsToTarget, b.stepsToTarget) &&
      std::equal(a.x.begin(), a.x.end(), b.x.begin(), b.x.end(), same)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "f " << Json(a.f) << " at step " << a.steps << " against "
                                     << Json(b.f) << " at step " << b.steps;
}

}  // namespace hdlab::test
