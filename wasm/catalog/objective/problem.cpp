#include "catalog/objective/problem.hpp"

#include <nlohmann/json.hpp>

#include "catalog/objective/convex_minimum.hpp"
#include "catalog/penalty/penalty.hpp"
#include "data/layout.hpp"
#include "language/taped_function.hpp"
#include "schema/refusal.hpp"

namespace hdlab::objective {
namespace {

// No likely size of anything else, so that a value with a row for each drawn one is known by it.
constexpr int kBatchOfCheck = 61;

class SampledProblem final : public formula::TapedFunction {
 public:
  SampledProblem(const std::shared_ptr<const formula::Program>& program, const Settings& settings,
                 const RowDraws& draws)
      : TapedFunction(program, settings), draws_(draws) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    Block& rows = workspace().slot(1);
    const int width = workspace().width;
    for (int lane = 0; lane < width; ++lane) {
      const int* drawn = draws_.of(lane);
      for (int row = 0; row < draws_.size(); ++row) rows[row * width + lane] = drawn[row] + 1;
    }
    if (width * draws_.size() == 1) rows[1] = rows[0];
    TapedFunction::evaluate(at, gradient, value);
  }

 private:
  const RowDraws& draws_;
};

std::shared_ptr<const CompiledProblem> sampledProblemOf(const Settings& settings, int batch) {
  return settings.remembered<CompiledProblem>(
      "sampled " + std::to_string(batch), [&] { return std::make_shared<CompiledProblem>(settings, batch); });
}

}  // namespace

Objective makeProblem(const Settings& settings) {
  const Shape shape = settings.shape();
  const auto problem = problemOf(settings);
  auto function = std::make_unique<formula::TapedFunction>(problem->program(), settings);
  const auto has = [&](const char* name) { return problem->names.contains(name); };
  Objective objective{
      .minimum = shape.lanes(has("fmin") ? problem->constant("fmin", 1)[0] : kNaN),
      .start = has("x0") ? problem->constant("x0", shape.dimension) : Point::Zero(shape.dimension),
      .tape = function.get()};
  objective.function = std::move(function);
  if (has("xmin")) objective.minimizers.push_back(problem->constant("xmin", shape.dimension));
  if (isFound(settings) && !hasPenalty(settings) && !settings.isAlone())
    findConvexMinimum(objective, settings);
  return objective;
}

void checkProblem(const Settings& settings) {
  if (settings.has("minimum") && !isFound(settings))
    throw Refusal("objective.minimum",
                  R"(must be "find", or be left out. To state the minimum, assign fmin in the text.)");
  for (const char* field : {"target", "features"}) {
    if (settings.has(field) && !settings.has("data"))
      throw Refusal(std::string("objective.") + field, R"(needs a table in "data".)");
  }
  script::refusingFaults(settings, "objective", [&] {
    const auto problem = problemOf(settings);
    if (problem->rows > 0)
      settings.remembered<CompiledProblem>(
          "check", [&] { return std::make_shared<CompiledProblem>(settings, kBatchOfCheck, true); });
    const Settings document = settings.root();
    for (int index = 0; problem->rows > 0 && index < document.count("methods"); ++index) {
      const Settings method = document.element("methods", index);
      const Settings noise = (method.has("noise") ? method : document).child("noise");
      if (noise.has("size")) sampledProblemOf(settings, static_cast<int>(noise.shared("size")));
    }
    if (!problem->names.contains("h")) return;
    if (hasPenalty(settings))
      throw Refusal("penalty", "cannot be added to a problem that assigns a penalty h of its own.");
    if (isFound(settings))
      throw Refusal(
          "objective.minimum",
          "cannot be found for a problem that assigns a penalty h of its own. Assign fmin, or leave it out.");
  });
}

int settleProblem(Json& objective) {
  regression::chooseColumns(objective);
  if (!objective.contains("standardize")) objective["standardize"] = true;
  if (!objective.contains("dropMissing")) objective["dropMissing"] = false;
  if (objective["features"].empty()) throw Refusal("objective.features", "needs at least one column.");
  return problemDesignOf(objective)->dimension() - 1;
}

std::unique_ptr<Function> makeSampledProblem(const Settings& settings, const RowDraws& draws) {
  return std::make_unique<SampledProblem>(sampledProblemOf(settings, draws.size())->program(), settings,
                                          draws);
}

}  // namespace hdlab::objective
