#include <cmath>

#include "catalog/objective/regression_settings.hpp"
#include "data/solutions.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

using regression::Solution;
using Rows = std::vector<std::vector<double>>;

// Designs are remembered by their table's key, so each table gets its own.
Json documentOn(const Rows& rows, Json objective, int steps = 0) {
  static int tables = 0;
  objective["kind"] = "regression";
  objective["data"] = tableOf("table " + std::to_string(++tables), rows);
  return {{"objective", objective},
          {"steps", steps},
          {"methods", Json::array({{{"kind", "gradient-descent"}, {"stepSize", 0.1}}})}};
}

Solution solutionOf(const Rows& rows, const Json& objective) {
  const Experiment experiment(documentOn(rows, objective).dump());
  const Settings settings = experiment.settings(1).child("objective");
  return regression::Problem(regression::designOf(settings.json()), regression::modelOf(settings)).solution();
}

// With the intercept, the power 3.5, and no standardizing.
long double plainValue(const Rows& rows, const std::string& loss, double ridge, const Point& x) {
  long double sum = 0;
  for (const auto& row : rows) {
    long double score = x[x.size() - 1];
    for (int j = 0; j + 1 < x.size(); ++j) score += static_cast<long double>(row[j]) * x[j];
    const long double r = std::abs(score - row.back());
    if (loss == "squared") sum += r * r / 2;
    if (loss == "power") sum += std::pow(r, 3.5L) / 3.5L;
    if (loss == "huber") sum += r <= 1 ? r * r / 2 : r - 0.5L;
    if (loss == "logistic") sum += std::log1p(std::exp(row.back() > 0 ? -score : score));
  }
  return sum / static_cast<long double>(rows.size()) + ridge / 2 * x.square().sum();
}

TEST(Regression, HasTheValueAndGradientOfLongDouble) {
  Uniform uniform(4);
  for (const std::string loss : {"squared", "power", "huber", "logistic"}) {
    for (const auto& [count, features] : {std::pair{9, 1}, {64, 2}, {65, 5}, {333, 8}}) {
      const Rows rows = labelledRows(count, features);
      const Experiment experiment(
          documentOn(rows, {{"loss", loss}, {"power", 3.5}, {"ridge", 0.3}, {"standardize", false}}).dump());
      const Point x = Point::NullaryExpr(features + 1, [&] { return uniform(-2, 2); });
      Block gradient(x.size());
      Lanes value(2);
      makeObjective(experiment.settings(1).child("objective")).function->evaluate(x, gradient, &value);
      EXPECT_NEAR(value[0], plainValue(rows, loss, 0.3, x), 1e-14 * value[0]) << loss << count;
      for (int j = 0; j <= features; ++j) {
        const Point h = 0x1p-20 * Eigen::VectorXd::Unit(x.size(), j).array();
        const auto rise = plainValue(rows, loss, 0.3, x + h) - plainValue(rows, loss, 0.3, x - h);
        EXPECT_NEAR(gradient[j], rise * 0x1p19, 1e-8 * value[0]) << loss << count;
      }
    }
  }
}

TEST(Regression, HasTheSameMinimumWithDependentOrRescaledColumns) {
  const Rows rows = labelledRows(120, 3);
  Rows awkward;
  for (const auto& row : rows)
    awkward.push_back({1e7 * row[0], 7, row[1] + 1e4, row[0] - 3 * row[2], row[2], row[2], row[3]});
  for (const char* loss : {"squared", "power", "huber", "logistic"}) {
    const Solution plain = solutionOf(rows, {{"loss", loss}});
    EXPECT_TRUE(plain.unique);
    for (const bool standardize : {true, false}) {
      const Solution other = solutionOf(awkward, {{"loss", loss}, {"standardize", standardize}});
      EXPECT_NEAR(other.minimum, plain.minimum, 1e-11 * plain.minimum) << loss << standardize;
      EXPECT_FALSE(other.unique);
    }
  }
}

TEST(Regression, FindsAnExactFitAndItsRoundingFloor) {
  Rows rows = labelledRows(40, 2);
  for (auto& row : rows) row[2] = 3 * row[0] - row[1] / 7 + 11;
  for (const char* loss : {"squared", "power", "huber"}) {
    const Solution solution = solutionOf(rows, {{"loss", loss}, {"standardize", false}});
    EXPECT_EQ(solution.minimum, 0) << loss;
    EXPECT_GT(solution.floor, 0) << loss;
    EXPECT_LT(solution.floor, 1e-27) << loss;
    EXPECT_NEAR(solution.x[0], 3, 1e-13) << loss;
  }
}

TEST(Regression, FindsAnExactFitAmongManyRowsAndDependentColumns) {
  Rows rows = labelledRows(50'000, 3);
  for (auto& row : rows) {
    row[2] = row[0] + row[1];
    row[3] = 3 * row[0] - row[1] / 7 + 11;
  }
  EXPECT_EQ(solutionOf(rows, Json::object()).minimum, 0);
  rows[7][3] += 1e-8;
  EXPECT_NEAR(solutionOf(rows, Json::object()).minimum, 1e-16 / 2 / 50'000, 1e-23);
}

Objective objectiveOn(const Rows& rows, const Json& objective) {
  return makeObjective(Experiment(documentOn(rows, objective).dump()).settings(1).child("objective"));
}

std::pair<double, Block> valueAndGradient(const Objective& objective, const Point& x) {
  Block gradient(x.size());
  Lanes value(2);
  objective.function->evaluate(x, gradient, &value);
  return {value[0], gradient};
}

// With the intercept alone off by h, the gap is h²/2.
TEST(Regression, KeepsTheDigitsOfASmallGapUnderALargeTarget) {
  Rows rows = labelledRows(3000, 4);
  for (auto& row : rows) row[4] += 1e6;
  const Objective objective = objectiveOn(rows, Json::object());
  Point x = objective.minimizers[0];
  x[4] += 0x1p-18;
  EXPECT_NEAR(valueAndGradient(objective, x).first - objective.minimum[0], 0x1p-37, 1e-3 * 0x1p-37);
}

TEST(Regression, HasItsValueOnColumnsWhoseSquaresAreOutOfRange) {
  const Rows rows = labelledRows(30, 2);
  Rows extreme = rows;
  for (auto& row : extreme) row = {1e170 * row[0], 1e-170 * row[1], row[2]};
  const Point x{{1e-170, 1e170, 1}};
  const double value = valueAndGradient(objectiveOn(extreme, {{"standardize", false}}), x).first;
  EXPECT_NEAR(value, plainValue(rows, "squared", 0, Point::Ones(3)), 1e-14 * value);
}

TEST(Regression, KeepsTheDigitsOfATinyLogisticLoss) {
  Rows rows = labelledRows(150, 1);
  for (auto& row : rows) row[0] = (row[1] > 0 ? 1 : -1) * (5 + std::abs(row[0]) / 10);
  const Objective objective = objectiveOn(rows, {{"loss", "logistic"}, {"standardize", false}});
  for (const double x : {0.0, 1.0, 8.0, 64.0, -64.0}) {
    const double value = valueAndGradient(objective, Point{{x, 0}}).first;
    EXPECT_NEAR(value, plainValue(rows, "logistic", 0, Point{{x, 0}}), 1e-15 * value) << x;
  }
}

// Each row twice is the same problem, and has more rows than columns.
TEST(Regression, HasTheSameMinimumOnAWideTableAsOnItsRowsRepeated) {
  for (const double scale : {1.0, 1e9}) {
    Rows wide = labelledRows(14, 20);
    wide[5] = wide[4];
    wide[5].back() = 1 - wide[4].back();
    for (auto& row : wide) {
      row[1] = 2 * row[0];
      row[3] *= scale;
    }
    Rows tall = wide;
    tall.insert(tall.end(), wide.begin(), wide.end());
    for (const std::string loss : {"squared", "power", "huber", "logistic"}) {
      for (const double ridge : {0.0, 1e-6, 0.5}) {
        const Json objective{{"loss", loss}, {"ridge", ridge}, {"standardize", false}};
        const Solution found = solutionOf(wide, objective);
        const Solution wanted = solutionOf(tall, objective);
        SCOPED_TRACE(objective.dump() + std::to_string(scale));
        ASSERT_EQ(found.status, wanted.status);
        if (found.status != Solution::kAttained) continue;
        EXPECT_NEAR(found.minimum, wanted.minimum, 1e-12 * wanted.minimum);
        EXPECT_EQ(found.unique, ridge > 0);
        if (ridge > 0 || loss == "squared") {
          EXPECT_LT((found.x - wanted.x).abs().maxCoeff(), 1e-6);
        }
      }
    }
  }
}

TEST(Regression, KnowsWhenLabelsLeaveNoMinimum) {
  const Json logistic{{"loss", "logistic"}};
  Rows separable = labelledRows(200, 2);
  for (auto& row : separable) row[2] = row[0] + row[1] > 1 ? 1 : 0;
  EXPECT_EQ(solutionOf(separable, logistic).status, Solution::kSeparable);
  EXPECT_GT(solutionOf(separable, {{"loss", "logistic"}, {"ridge", 1e-12}}).minimum, 0);

  // A rare category whose rows all have one label; then one that disagrees.
  Rows rare = labelledRows(200, 2);
  for (auto& row : rare) row[1] = 0;
  for (const int index : {3, 50, 51}) rare[index][1] = rare[index][2] = 1;
  EXPECT_EQ(solutionOf(rare, logistic).status, Solution::kPartlySeparable);
  rare[50][2] = 0;
  EXPECT_EQ(solutionOf(rare, logistic).status, Solution::kAttained);
}

// With one indicator for each row, a step from 0 counts the rows drawn.
TEST(Minibatch, DrawsTheRowsThatTheManualSpecifies) {
  constexpr int kRows = 7;
  constexpr int kSize = 100;
  Rows rows(kRows, std::vector<double>(kRows + 1));
  for (int row = 0; row < kRows; ++row) rows[row][row] = rows[row][kRows] = 1;
  Json document = documentOn(rows, {{"standardize", false}, {"intercept", false}}, 1);
  document["noise"] = {{"kind", "minibatch"}, {"size", kSize}};
  document["methods"][0]["stepSize"] = kSize;

  std::array<std::uint32_t, kSize> high{};
  std::array<std::uint32_t, kSize> low{};
  WordStream({1, 3}, Purpose::kGradient).fill(high.data(), low.data(), kSize);
  Point counts = Point::Zero(kRows);
  for (int at = 0; at < kSize; ++at)
    ++counts[static_cast<int>((high.at(at) + low.at(at) * 0x1p-32) * 0x1p-32 * kRows)];
  EXPECT_LT((runAlone(document, 3).x - counts).abs().maxCoeff(), 1e-12);
}

TEST(Minibatch, ConvergesAtTheTenthCheckpointInARow) {
  Json document = documentOn(Rows(4000, {0, 0}), Json::object(), 1000);
  document["noise"] = {{"kind", "minibatch"}, {"size", 2}};
  const Outcome outcome = runAlone(document);
  EXPECT_EQ(outcome.status, Status::kConverged);
  EXPECT_EQ(outcome.steps, 108);  // 0, 9, 18, 27, 36, 45, 56, 70, 87, 108
}

TEST(Minibatch, EndsAtTheStepWhereTheStateOverflows) {
  Json document = documentOn(labelledRows(20'000, 1), Json::object(), 1000);
  document["noise"] = {{"kind", "minibatch"}, {"size", 8}};
  document["methods"][0]["stepSize"] = 1e120;
  const Outcome outcome = runAlone(document);
  EXPECT_EQ(outcome.status, Status::kDiverged);
  EXPECT_EQ(outcome.steps, 3);
}

TEST(Minibatch, CheckpointsCostNoMoreForEachStepOnALargerTable) {
  constexpr int kSteps = 10'000'000;
  for (const int rows : {100, 10'000, 1'000'000}) {
    const std::vector<int> steps = MinibatchCheckpoints(kSteps, rows).covering(0, kSteps);
    EXPECT_EQ(steps.back(), kSteps);
    EXPECT_LT(static_cast<double>(steps.size()) * rows / kSteps, 7) << rows;
  }
}

}  // namespace
}  // namespace hdlab::test
