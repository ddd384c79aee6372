#pragma once

#include <functional>
#include <span>

#include "language/graph.hpp"
#include "math/random.hpp"
#include "schema/settings.hpp"

namespace hdlab {

// What one noisy gradient, ∇f or ∇k, is given to write its noise with.
struct NoiseSource {
  const Settings& settings;
  formula::Graph& graph;
  formula::Id deviation;  // σ
  // The step's standard normal draws. It may be asked once.
  std::function<formula::Id(int count)> normals;
};

struct NoiseEntry {
  Kind kind;
  // Writes the noisy gradient into the graph.
  formula::Id (*perturb)(const NoiseSource&, formula::Id gradient) = nullptr;
  bool drawsRows = false;  // the gradient is that of `size` of the objective's rows
};

std::span<const NoiseEntry> noises();

// The field with σ² on the gradient that `purpose` names, and each lane's value of it.
std::string_view varianceField(const Settings& noise, Purpose purpose);
Lanes varianceOf(const Settings& noise, Purpose purpose);

inline constexpr Parameter kVariance{
    .name = "variance",
    .label = "Variance",
    .symbol = "σ²",
    .help = "The variance of the noise, which is the square of its standard deviation.",
    .range = from(0),
    .initial = 0.1,
    .slider = {1e-4, 100, true}};

inline constexpr Parameter kKineticVariance{
    .name = "kineticVariance",
    .label = "Variance on ∇k",
    .symbol = "σ²",
    .help = "A separate variance for the noise on ∇k in the two explicit methods.",
    .range = from(0),
    .optional = true,
    .initial = 0,
    .slider = kVariance.slider};

}  // namespace hdlab
