#pragma once

#include <memory>
#include <span>

#include "math/elementwise.hpp"
#include "math/function.hpp"
#include "math/random.hpp"
#include "schema/settings.hpp"

namespace hdlab {

class Noise {
 public:
  virtual ~Noise() = default;
  virtual void perturb(Block& gradient) = 0;
};

// What one noisy gradient, ∇f or ∇k, is given to build its noise from.
struct NoiseSource {
  const Settings& settings;
  Lanes deviation;  // σ
  std::span<const RunIdentity> runs;
  Purpose purpose;

  NormalStreams normals(int drawsPerStep) const { return {runs, purpose, drawsPerStep}; }
};

struct NoiseEntry {
  Kind kind;
  std::unique_ptr<Noise> (*make)(const NoiseSource&) = nullptr;
  bool drawsRows = false;  // the gradient is that of `size` of the objective's rows
};

std::span<const NoiseEntry> noises();

// Each lane's σ² on the gradient that `purpose` names.
Lanes varianceOf(const Settings& noise, Purpose purpose);

// Null where no lane has any.
std::unique_ptr<Noise> makeNoise(const Settings& noise, std::span<const RunIdentity> runs, Purpose purpose);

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
