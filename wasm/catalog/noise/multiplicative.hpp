#pragma once

#include <array>

#include "catalog/noise/noise.hpp"

namespace hdlab::noise {

class Multiplicative final : public Noise {
 public:
  explicit Multiplicative(const NoiseSource& source)
      : shape_(source.settings.shape()),
        perCoordinate_(source.settings.flag("perCoordinate")),
        deviation_(source.deviation),
        shared_(shape_.lanes()),
        normals_(source.normals(perCoordinate_ ? shape_.dimension : 1)) {}

  void perturb(Block& gradient) override {
    const auto draws = normals_.next();
    const auto rule = [one = constant<1.0>](Pack& g, Pack sigma, Pack draw) { g *= one + sigma * draw; };
    if (perCoordinate_) return forEach(shape_, rule, updated(gradient), shape_.spread(deviation_), draws);
    for (int lane = 0; lane < shape_.width; ++lane) shape_.set(shared_, lane, draws[lane]);
    forEach(shape_, rule, updated(gradient), shape_.spread(deviation_), shape_.spread(shared_));
  }

 private:
  Shape shape_;
  bool perCoordinate_;
  Lanes deviation_;
  Lanes shared_;  // the one draw of each lane
  NormalStreams normals_;
};

inline constexpr std::array kMultiplicativeParameters{
    kVariance, kKineticVariance,
    Parameter{
        .name = "perCoordinate",
        .label = "A draw for each coordinate",
        .help =
            "Draws separate noise for each coordinate. If this is off, one draw scales the whole gradient.",
        .type = Type::kFlag,
        .fallback = 1}};

inline constexpr NoiseEntry kMultiplicative{
    .kind = {.name = "multiplicative",
             .title = "Multiplicative",
             .help = "The paper's noise. It shrinks with the gradient, so runs can still converge.",
             .tex = R"(v_i (1 + s_i), \quad s_i \sim N(0, \sigma^2))",
             .parameters = kMultiplicativeParameters,
             .cost = 3},
    .make = [](const NoiseSource& source) -> std::unique_ptr<Noise> {
      return std::make_unique<Multiplicative>(source);
    }};

}  // namespace hdlab::noise
