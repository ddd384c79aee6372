// The theory's face to the page. docs/use/theory.md explains its words. What is not known is NaN.
#pragma once

#include "analysis/theory/finding.hpp"
#include "analysis/theory/suggestion.hpp"
#include "experiment/experiment.hpp"
#include "search/minimum.hpp"

namespace hdlab {

struct MinimumReport {
  Minimum::Status status;
  double f, gradientNorm;
  Point x;
};

// What the other reports start with.
struct ReportHeading {
  MinimumReport minimum;  // with x shortened
  enum Sampling : std::uint8_t { kFull, kReduced } sampling;
};

struct CurveReport {
  theory::Curve values;
  double near, far;  // the exponents
};

// Over the directions tried.
struct ProfileReport {
  CurveReport least, greatest;
};

struct BowlReport : ProfileReport {
  double floor;
  theory::Finding convex;
};

struct KineticReport : BowlReport {
  theory::Finding leastAtZero;
  double atZero;
};

struct SuggestionReport : ReportHeading, theory::Suggestion {
  std::optional<BowlReport> f;
  // As a document has it.
  struct Kinetic {
    std::string_view kind;
    std::optional<double> near, far;
  } kinetic;
};

struct GrowthCurves : ReportHeading {
  theory::Curve radii;
  std::optional<BowlReport> f;
  std::optional<ProfileReport> conjugate;
  std::optional<KineticReport> k;
};

// With their names, in the order of theory::Item or theory::Condition.
using Findings = std::vector<std::pair<std::string_view, theory::Finding>>;

struct TheoremReport {
  Findings conditions;
  theory::Finding::Status status;
  double startEnergy, rate, beta;
};

struct TheoryReport : ReportHeading {
  std::string_view needs;
  double alpha, ratioInfimum, alphaDecay;
  TheoremReport theorem;
  Findings assumptions;
  std::vector<std::pair<std::string_view, theory::Finding::Status>> groups;
};

// The stated minimum, or else one found from the first replicate's start.
MinimumReport estimateMinimum(const Experiment& experiment);

// How f grows, and the kinetic energy that this calls for.
SuggestionReport suggestKinetic(const Experiment& experiment);

// f, its conjugate and the method's k against the radius, and whether k is convex and least at 0.
GrowthCurves growthCurves(const Experiment& experiment, int method);

// Assumptions A to D, α* and Theorem I.1; none for a method that is not Hamiltonian.
std::optional<TheoryReport> checkTheory(const Experiment& experiment, int method);

// Theorem I.1's bound on the flow's gap at this time, from the constants that checkTheory reports.
double theoremBound(double startEnergy, double rate, double time);

}  // namespace hdlab
