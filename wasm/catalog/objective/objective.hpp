#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <vector>

#include "data/score.hpp"
#include "math/draws.hpp"
#include "math/function.hpp"
#include "math/layer.hpp"
#include "math/power_law.hpp"
#include "schema/settings.hpp"

namespace hdlab {

namespace formula {
class TapedFunction;
struct Program;
}  // namespace formula

inline constexpr int kMostDimensions = 100'000;

struct Objective {
  std::unique_ptr<Function> function;
  Lanes minimum;                  // f*; NaN where it is not known
  std::vector<Point> minimizers;  // empty where none is known
  Point start;
  formula::TapedFunction* tape = nullptr;  // `function`, where a user may have written it
  bool hasFormula = false;                 // whose rounding error can be bounded
  Lanes floor = {};                        // a gap that rounding hides; empty unless the objective knows one
  // For a fit to a table. It gives null for a score that this fit does not have.
  std::function<Scorer(FitScore)> scorer = {};
};

// What a gap is measured from: f*, or 0 where that is not known.
inline Lanes baselineOf(const Objective& objective) {
  Lanes baseline = objective.minimum;
  for (double& value : baseline) value = std::isnan(value) ? 0 : value;
  return baseline;
}

struct Dimensions {
  int least = 1;
  int most = kMostDimensions;
  int multipleOf = 1;
};

// The part of the plane that shows an objective's character.
struct Window {
  double left = -2;
  double right = 2;
  double bottom = -2;
  double top = 2;
};

struct ObjectiveEntry {
  Kind kind;
  Dimensions dimensions = {};
  Objective (*make)(const Settings&) = nullptr;
  // f as a graph, which a method's step can take in, where it has one.
  std::shared_ptr<const formula::Program> (*program)(const Settings&) = nullptr;
  // The kinetic energy that fits it, where one is known, and that as a graph where it has one.
  std::unique_ptr<Function> (*matched)(const Settings&) = nullptr;
  std::shared_ptr<const formula::Program> (*matchedProgram)(const Settings&) = nullptr;
  std::string_view matchedTex = {};
  // f, f* where it is not 0, and the matched energy, as formulas. They call a parameter by its symbol.
  std::string_view expression = {};
  std::string_view minimumExpression = {};
  std::string_view matchedExpression = {};
  // How f grows, where that is known in closed form. An objective with a matched energy has one.
  PowerLaw (*law)(const Settings&) = nullptr;
  std::optional<bool> convex = {};
  bool localMinima = false;  // there are others beside the global one, in any dimension
  bool gallery = false;      // one of the usual test functions
  Window window = {};
  // Refuses, with a Refusal, what the fields' own ranges cannot rule out.
  void (*check)(const Settings&) = nullptr;
  // Replaces Kind::cost where that depends on the settings.
  double (*cost)(const Settings&) = nullptr;
  // For a kind that needs data: writes out the defaults that follow from the table, and returns the
  // dimension.
  int (*settle)(Json& objective) = nullptr;
  // For minibatch noise: how many rows there are to draw from, and f over the rows that each run has drawn.
  int (*rows)(const Settings&) = nullptr;
  std::unique_ptr<Function> (*sampled)(const Settings&, const RowDraws& draws) = nullptr;
  // Replaces Kind::cost for one drawn row. Without it, a row costs twice its share of all the rows.
  double (*costOfDrawnRow)(const Settings&) = nullptr;
  // The weight matrices among the coordinates, for a network.
  std::vector<Layer> (*layers)(const Settings&) = nullptr;
  // Whether f* is stated or can be searched for. Without this, it is.
  bool (*hasMinimum)(const Settings&) = nullptr;
  // The most numbers that one run's value of anything has, where that is well above the dimension.
  int (*numbersPerRun)(const Settings&) = nullptr;
  // The default start, where each run draws its own. Objective::start is then that of seed 1's first run.
  Block (*drawStarts)(const Settings&, std::span<const RunIdentity> runs) = nullptr;
};

std::span<const ObjectiveEntry> objectives();

// Under a penalty, its minimum is that of f + h.
Objective makeObjective(const Settings& settings);
double objectiveCost(const Settings& settings);

// Whether the minimum is to be searched for.
bool isFound(const Settings& settings);
// As the catalog says, or on the word of an author who has the minimum found.
bool isConvex(const Settings& settings);
// Whether f* is stated or can be searched for.
bool hasMinimum(const Settings& settings);

// Whether each run of the document begins at the objective's own draw.
inline bool drawsItsStart(const Settings& document) {
  return document.child("objective").entryIn(objectives()).drawStarts != nullptr &&
         document.child("start").text("kind") == "default";
}

// The widest block in which f is evaluated.
int widestBlock(const Settings& objective);
// For runs whose largest value has so many numbers.
int widestBlock(int dimension, int numbersPerRun);
int numbersPerRun(const Settings& objective);

// (odd, even, odd, even, …)
inline Point alternating(int dimension, double odd, double even) {
  return Point::NullaryExpr(dimension, [=](Eigen::Index i) { return i % 2 == 0 ? odd : even; });
}

// An objective with f* = 0 at the origin.
inline Objective withMinimumAtOrigin(Shape shape, std::unique_ptr<Function> function, double oddStart = 1) {
  return {std::move(function),
          shape.lanes(),
          {Point::Zero(shape.dimension)},
          alternating(shape.dimension, oddStart, 1)};
}

// The same for one that is its entry's `program`.
Objective withMinimumAtOrigin(const Settings& settings, double oddStart = 1);

inline constexpr Parameter kPowerOfObjective{.name = "power",
                                             .label = "Power",
                                             .symbol = "m",
                                             .help = "Above 2 the minimum is flat; below 2 it is sharp.",
                                             .range = above(1),
                                             .fallback = 4,
                                             .slider = {1.1, 10, true}};

}  // namespace hdlab
