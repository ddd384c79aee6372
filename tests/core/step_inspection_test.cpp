#include "analysis/view/step_inspection.hpp"

#include "schema/refusal.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

// Works out the arithmetic in a line of TeX, as a reader with a calculator would.
class Calculator {
 public:
  explicit Calculator(std::string tex) : rest_(std::move(tex)) {
    std::erase(rest_, ' ');
    for (const std::string_view size : {"\\left", "\\right"}) {
      while (rest_.find(size) != std::string::npos) rest_.erase(rest_.find(size), size.size());
    }
  }

  double sum() {
    double value = product();
    while (true) {
      if (take("+")) {
        value += product();
      } else if (take("-")) {
        value -= product();
      } else {
        return value;
      }
    }
  }

 private:
  double product() {
    double value = power();
    while (true) {
      const bool isBeside =
          rest_.starts_with("(") || rest_.starts_with("\\sqrt") || rest_.starts_with("\\operatorname");
      if (isBeside || take("\\cdot") || take("\\times")) {
        value *= power();
      } else if (take("/")) {
        value /= power();
      } else {
        return value;
      }
    }
  }

  double power() {
    const double base = atom();
    return take("^") ? std::pow(base, atom()) : base;
  }

  double atom() {
    if (take("(") || take("{") || take(",")) {
      const double value = sum();
      if (!take(")")) take("}");
      return value;
    }
    if (take("\\sqrt")) return std::sqrt(atom());
    if (take("\\operatorname{sign}")) return std::copysign(1, atom());
    const bool fraction = take("\\frac");
    if (fraction || take("\\operatorname{hypot}")) {
      const double first = atom();
      return fraction ? first / atom() : std::hypot(first, atom());
    }
    std::size_t length = 0;
    const double value = std::stod(rest_, &length);
    rest_.erase(0, length);
    return value;
  }

  bool take(std::string_view token) {
    const bool found = rest_.starts_with(token);
    if (found) rest_.erase(0, token.size());
    return found;
  }

  std::string rest_;
};

Inspection inspect(const Json& document, int step, int coordinate) {
  StepInspection inspection(Experiment(document.dump()), 0, step, coordinate);
  while (!inspection.advance(50)) {
  }
  return inspection.result();
}

Json noisyDocument(const Json& method, int steps) {
  Json document = documentWith({{"kind", "quadratic"}, {"condition", 5}}, 12, method, steps);
  document["noise"] = {{"kind", "additive"}, {"variance", 1}};
  if (method["kind"] != "flow") document["methods"][0]["schedule"] = {{"kind", "inverse"}, {"timescale", 2}};
  return document;
}

void expectLinesAddUp(const Json& method) {
  const Inspection shown = inspect(noisyDocument(method, 10), 3, 10);
  SCOPED_TRACE(testing::PrintToString(shown.rule));
  const double next = runAlone(noisyDocument(method, 4)).x[10];
  int linesForX = 0;
  for (const std::string& line : shown.rule) {
    EXPECT_EQ(line.find("undefined"), std::string::npos);
    const std::size_t last = line.rfind('=');
    const std::size_t first = std::min(line.rfind('=', last - 1), last);
    const double result = Calculator(line.substr(last + 1)).sum();
    if (line.starts_with("x^+")) {
      EXPECT_NEAR(result, next, 1e-5 * std::abs(next));
      ++linesForX;
    }
    // A line that only names one number has no arithmetic, and a norm takes more than one coordinate.
    const std::string numbers = line.substr(first + 1, last - first - 1);
    if (first == last || numbers.find_first_of("0123456789") == std::string::npos ||
        numbers.find("\\nabla") != std::string::npos || numbers.find("\\lVert") != std::string::npos ||
        line.starts_with("d ="))
      continue;
    EXPECT_NEAR(Calculator(numbers).sum(), result, 2e-5 * (1 + std::abs(result)));
  }
  EXPECT_EQ(linesForX, 1);
}

TEST(StepInspection, ShowsNumbersThatReproduceTheStepOfEveryMethod) {
  for (const MethodEntry& entry : freeMethods()) expectLinesAddUp(fresh(entry.kind));
  expectLinesAddUp({{"kind", "gradient-descent"}, {"stepSize", 0.1}, {"clip", 2}});
  expectLinesAddUp({{"kind", "first-explicit"}, {"stepSize", 0.3}, {"damping", 2}, {"dampGradient", false}});
}

TEST(StepInspection, GivesExactGradientsUnderNoise) {
  const Json method{{"kind", "second-explicit"}, {"stepSize", 0.1}, {"damping", 1}};
  const Inspection shown = inspect(noisyDocument(method, 10), 3, 11);
  const Inspection::Vectors& values = shown.values;
  EXPECT_EQ(shown.coordinates, (std::vector{0, 1, 2, 3, 4, 5, 6, 11}));
  EXPECT_EQ(shown.f, runAlone(noisyDocument(method, 3)).f);
  EXPECT_DOUBLE_EQ(values.gradient.value()[7], 5 * values.x.value()[7]);
  EXPECT_DOUBLE_EQ(values.velocity.value()[7], values.p.value()[7] / 5);
  EXPECT_NE(shown.rule[0].find(" + 0.04 "), std::string::npos) << "the scheduled step size, 0.1 / 2.5";
}

TEST(StepInspection, ShowsTheLastStateOfARunThatHasEnded) {
  const Json method{{"kind", "momentum"}, {"stepSize", 0.01}, {"damping", 1}};
  const Inspection ended = inspect(documentWith({{"kind", "skewed-power"}}, 2, method, 5), 99, 0);
  const Inspection going = inspect(documentWith({{"kind", "skewed-power"}}, 2, method, 9), 5, 0);
  EXPECT_EQ(ended.step, 5);
  EXPECT_EQ(ended.ended, true);
  EXPECT_EQ(going.ended, false);
  EXPECT_TRUE(ended.rule.empty());
  const auto all = [](const Inspection::Vectors& of) {
    return std::tie(of.x, of.p, of.gradient, of.velocity);
  };
  EXPECT_EQ(all(ended.values), all(going.values));
  EXPECT_EQ(all(going.plane), all(going.values));
  EXPECT_EQ(inspect(documentWith({{"kind", "skewed-power"}}, 2, method, 0), 0, 0).values.x,
            (std::vector{2.0, 1.0}));
}

TEST(StepInspection, HasNoMomentumForOtherMethodsAndRefusesMissingCoordinates) {
  const Json document = noisyDocument({{"kind", "adam"}, {"stepSize", 0.1}}, 5);
  EXPECT_FALSE(inspect(document, 2, 0).values.p);
  EXPECT_THROW(inspect(document, 2, 12), Refusal);
}

}  // namespace
}  // namespace hdlab::test
