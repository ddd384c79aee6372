#include "support.hpp"

#include "data/table.hpp"
#include "schema/refusal.hpp"

namespace hdlab::test {

Json tableOf(const std::string& key, const std::vector<std::vector<double>>& rows) {
  Json columns = Json::array();
  std::vector<double> values;
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    columns.push_back({{"name", "c" + std::to_string(column)}});
    for (const auto& row : rows) values.push_back(row[column]);
  }
  regression::openTable(key, columns.dump(), static_cast<int>(rows.size()));
  regression::fillTable(key, 0, values);
  return {{"name", key}};
}

std::vector<std::vector<double>> labelledRows(int count, int features) {
  Uniform uniform(count);
  std::vector<std::vector<double>> rows(count);
  for (auto& row : rows) {
    for (int feature = 0; feature < features; ++feature) row.push_back(uniform(-2, 3));
    row.push_back(row[0] + uniform(-3, 3) > 0 ? 1 : 0);
  }
  return rows;
}

Json fresh(const Kind& kind) {
  Json object{{"kind", kind.name}};
  for (const Parameter& parameter : kind.parameters) {
    if (parameter.type == Type::kData && !parameter.optional)
      object[parameter.name] = tableOf("sample", labelledRows(75, 2));
    if (parameter.type == Type::kWholes) object[parameter.name] = Json::array({3});
    if (parameter.initial && !parameter.optional) object[parameter.name] = *parameter.initial;
    if (!parameter.initialText.empty()) object[parameter.name] = parameter.initialText;
  }
  return object;
}

std::vector<MethodEntry> freeMethods() {
  std::vector<MethodEntry> found;
  std::ranges::copy_if(methods(), std::back_inserter(found),
                       [](const MethodEntry& entry) { return !entry.needsSet; });
  return found;
}

std::vector<int> someDimensions(const ObjectiveEntry& objective) {
  if (objective.kind.needsData) return {objective.layers != nullptr ? 13 : 3};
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
