#pragma once

#include <array>

#include "catalog/noise/noise.hpp"

namespace hdlab::noise {

class Additive final : public Noise {
 public:
  explicit Additive(const NoiseSource& source)
      : shape_(source.settings.shape()),
        deviation_(source.deviation),
        normals_(source.normals(shape_.dimension)) {}

  void perturb(Block& gradient) override {
    forEach(
        shape_, [](Pack& g, Pack sigma, Pack draw) { g += sigma * draw; }, updated(gradient),
        shape_.spread(deviation_), normals_.next());
  }

 private:
  Shape shape_;
  Lanes deviation_;
  NormalStreams normals_;
};

inline constexpr std::array kAdditiveParameters{kVariance, kKineticVariance};

inline constexpr NoiseEntry kAdditive{
    .kind = {.name = "additive",
             .title = "Additive",
             .help = "This noise does not shrink near the minimum, so runs stall at a noise floor.",
             .tex = R"(v_i + s_i, \quad s_i \sim N(0, \sigma^2))",
             .parameters = kAdditiveParameters,
             .cost = 3},
    .make = [](const NoiseSource& source) -> std::unique_ptr<Noise> {
      return std::make_unique<Additive>(source);
    }};

}  // namespace hdlab::noise
