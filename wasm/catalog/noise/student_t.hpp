#pragma once

#include <array>

#include "catalog/noise/noise.hpp"
#include "math/elementary.hpp"

namespace hdlab::noise {

// Bailey's polar method on two normal draws: with R² = z₁² + z₂², z₁/R · √(ν(exp(R²/ν) - 1)) is Student's t,
// and √((ν - 2)/ν) scales it to variance 1. Saved links depend on every bit here.
class StudentT final : public Noise {
 public:
  explicit StudentT(const NoiseSource& source)
      : shape_(source.settings.shape()),
        deviation_(source.deviation),
        freedom_(source.settings.lanes("degreesOfFreedom")),
        normals_(source.normals(2 * shape_.dimension)),
        radiusSquared_(shape_.block()),
        growth_(shape_.block()) {}

  void perturb(Block& gradient) override {
    const Read first{normals_.next().data()};
    const auto measure = [least = constant<kLeastNormal>](Pack& squared, Pack& growth, Pack a, Pack b,
                                                          Pack nu) {
      squared = a * a + b * b + least;
      growth = squared / nu;
    };
    forEach(shape_, measure, written(radiusSquared_), written(growth_), first,
            Read{first.data + shape_.size()}, shape_.spread(freedom_));
    transform(growth_, growth_, [](auto v, int) { return exponentialMinusOne(v); });
    const auto add = [two = constant<2.0>](Pack& g, Pack a, Pack squared, Pack growth, Pack sigma, Pack nu) {
      g += sigma * a * squareRoot((nu - two) * growth / squared);
    };
    forEach(shape_, add, updated(gradient), first, radiusSquared_, growth_, shape_.spread(deviation_),
            shape_.spread(freedom_));
  }

 private:
  Shape shape_;
  Lanes deviation_;
  Lanes freedom_;
  NormalStreams normals_;
  Block radiusSquared_;
  Block growth_;
};

inline constexpr std::array kStudentTParameters{
    kVariance, kKineticVariance,
    Parameter{.name = "degreesOfFreedom",
              .label = "Degrees of freedom",
              .symbol = "ν",
              .help = "Fewer degrees of freedom give heavier tails. With many, the noise is nearly normal.",
              .range = above(2),
              .initial = 3,
              .slider = {2.1, 100, true}}};

inline constexpr NoiseEntry kStudentT{
    .kind = {.name = "student-t",
             .title = "Heavy-tailed",
             .help = "Additive noise from Student's t: mostly small, with rare large kicks.",
             .tex = R"(v_i + s_i, \quad s_i \sim \sigma \sqrt{(\nu - 2) / \nu} \; t_\nu)",
             .parameters = kStudentTParameters,
             .cost = 10},
    .make = [](const NoiseSource& source) -> std::unique_ptr<Noise> {
      return std::make_unique<StudentT>(source);
    }};

}  // namespace hdlab::noise
