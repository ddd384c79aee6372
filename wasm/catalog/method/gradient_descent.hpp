#pragma once

#include "catalog/method/method.hpp"
#include "math/lane_algebra.hpp"

namespace hdlab::method {

// x⁺ = x - εg, with g = ∇f(x) first scaled down to length `clip` if it is longer
class GradientDescent final : public Method {
 public:
  explicit GradientDescent(const MethodSource& source)
      : Method(source), length_(shape.lanes()), rate_(length_) {
    if (!source.settings.has("clip")) return;
    clip_ = source.settings.lanes("clip");
    algebra_.emplace(shape);
  }

  void explain(Worksheet& sheet) const override {
    if (!algebra_) return sheet.line(R"(x^+ = <x> - <eps> \cdot <g> = <x+>)");
    sheet.number("clip", clip_);
    sheet.number("length", length_);
    sheet.line(R"(\|g\| = <length>)");
    sheet.line(R"(x^+ = <x> - <eps> \cdot \min(1, \frac{<clip>}{<length>}) \cdot <g> = <x+>)");
  }

 private:
  void update(Iterate& iterate) override {
    const Block& g = iterate.gradient();
    if (algebra_) {
      algebra_->length(g, length_);
      rate_ = epsilon * (clip_ / length_.max(clip_));
    }
    forEach(
        shape, [](Pack& x, Pack g, Pack eps) { x -= eps * g; }, updated(iterate.move()), g,
        shape.spread(algebra_ ? rate_ : epsilon));
  }

  std::optional<LaneAlgebra> algebra_;  // only for clipping
  Lanes clip_, length_, rate_;
};

inline constexpr std::array kGradientDescentParameters{
    kStepSize,
    Parameter{.name = "clip",
              .label = "Clip",
              .symbol = "c",
              .help = "A longer gradient is scaled down to this length.",
              .range = above(0),
              .optional = true,
              .initial = 1,
              .slider = {1e-3, 1e3, true}},
    kSchedule};

inline constexpr MethodEntry kGradientDescent{.kind = {.name = "gradient-descent",
                                                       .title = "Gradient descent",
                                                       .help = "Steps straight downhill, with no memory.",
                                                       .tex = R"(x^+ = x - \varepsilon \nabla f(x))",
                                                       .parameters = kGradientDescentParameters},
                                              .make = makeMethod<GradientDescent>};

}  // namespace hdlab::method
