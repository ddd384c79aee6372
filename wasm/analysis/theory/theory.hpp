// The theory's face to the page. Each report is JSON text, which docs/use/theory.md describes.
#pragma once

#include <string>

#include "experiment/experiment.hpp"

namespace hdlab {

// The stated minimum, or else one found from the first replicate's start.
std::string estimateMinimum(const Experiment& experiment);

// How f grows, and the kinetic energy that this calls for.
std::string suggestKinetic(const Experiment& experiment);

// f, its conjugate and the method's k against the radius, and whether k is convex and least at 0.
std::string growthCurves(const Experiment& experiment, int method);

// Assumptions A to D, α* and Theorem I.1; `null` for a method that is not Hamiltonian.
std::string checkTheory(const Experiment& experiment, int method);

// Theorem I.1's bound on the flow's gap at this time, from the constants that checkTheory reports.
double theoremBound(double startEnergy, double rate, double time);

}  // namespace hdlab
