#include "math/radial_power.hpp"

#include "math/elementary.hpp"
#include "math/elementwise.hpp"

namespace hdlab {
namespace {

constexpr double kLeastOrdinary = 1e-280;
constexpr double kMostOrdinary = 1e280;

double ifSmallAndWhole(double ratio) { return ratio <= 8 && ratio == std::round(ratio) ? ratio : 0; }

}  // namespace

[[gnu::cold]] RadialPower::RadialPower(Shape shape, const Lanes& nearPower, const Lanes& farPower,
                                       const Lanes& norm)
    : shape_(shape),
      near_(nearPower),
      far_(farPower),
      norm_(norm),
      ratio_(farPower / nearPower),
      wholeRatio_(ratio_.unaryExpr(&ifSmallAndWhole)),
      largestWholeRatio_(static_cast<int>(wholeRatio_.maxCoeff())),
      allRatiosWhole_(wholeRatio_.minCoeff() > 0),
      // Where b = q, u is S itself, and S may underflow with it.
      leastSum_((nearPower == norm).select(0, shape.lanes(kLeastOrdinary))),
      normSlope_(norm - 1),
      inner_(nearPower / norm - 1),
      outer_(ratio_ - 1),
      sum_(shape.lanes()),
      radial_(shape.lanes()),
      innerFactor_(shape.lanes(1)),
      factor_(shape.lanes()),
      terms_(shape.block()) {}

template <class V>
auto RadialPower::isExtreme(V sum, V radial, V leastSum, V most) const {
  return (sum < leastSum) | (sum > most) | (radial > most);
}

// ∇ψ = (1 + u)^(c-1) S^(b/q-1) sign(xᵢ)|xᵢ|^(q-1)
void RadialPower::evaluate(const Block& at, Block& gradient, Lanes* value) {
  const bool euclidean = normSlope_.isAlways(1);
  if (!euclidean) normSlope_.withSign(at, gradient);
  const Block& slopes = euclidean ? at : gradient;
  forEach(shape_, [](Pack& term, Pack slope, Pack x) { term = slope * x; }, written(terms_), slopes, at);
  sumCoordinates(shape_, terms_, sum_);
  if (!inner_.isAlways(0)) inner_.ofMagnitude(sum_, innerFactor_);

  decltype(Pack{} < Pack{}) extreme{};
  const auto one = splat<Pack>(constant<1.0>);
  const auto most = splat<Pack>(constant<kMostOrdinary>);
  const auto findRadial = [&](Pack& radial, Pack& onePlus, Pack sum, Pack inner, Pack leastSum) {
    radial = inner * sum;
    onePlus = one + radial;
    extreme |= isExtreme(sum, radial, leastSum, most);
  };
  forEach(lanesOf(shape_), findRadial, written(radial_), written(factor_), sum_, innerFactor_, leastSum_);
  outer_.ofMagnitude(factor_, factor_);
  forEach(
      shape_, [](Pack& out, Pack outer, Pack inner, Pack slope) { out = outer * inner * slope; },
      written(gradient), shape_.spread(factor_), shape_.spread(innerFactor_), slopes);
  if (value != nullptr) computeValue(*value);
  if (anyOf(extreme)) redoExtremeLanes(at, gradient, value);
}

// (1 + u)^c - 1 cancels for small u, so it is built from terms that are all positive.
void RadialPower::computeValue(Lanes& value) const {
  const int rounds = largestWholeRatio_;
  const bool general = !allRatiosWhole_;
  const double* ratio = ratio_.data();
  const double* wholeRatio = wholeRatio_.data();
  const double* farPower = far_.data();
  transform(radial_, value, [=]<class V>(V u, int lane) {
    const auto whole = load<V>(wholeRatio + lane);
    V excess = u;
    for (int done = 1; done < rounds; ++done) {
      excess = whole > splat<V>(static_cast<double>(done)) ? excess + u * (constant<1.0> + excess) : excess;
    }
    if (general)
      excess = whole > V{} ? excess : exponentialMinusOne(load<V>(ratio + lane) * logarithmOnePlus(u));
    return excess / load<V>(farPower + lane);
  });
}

// Where S or u leaves the range of doubles, scale x by its largest coordinate and work with log r.
[[gnu::cold]] void RadialPower::redoExtremeLanes(const Block& at, Block& gradient, Lanes* value) {
  Lanes largest = shape_.lanes();
  terms_ = at.abs();
  maxCoordinate(shape_, terms_, largest);
  Block slopes = shape_.block();
  terms_ = at / shape_.spread(largest);
  normSlope_.withSign(terms_, slopes);
  terms_ *= slopes;
  Lanes scaledSum = shape_.lanes();
  sumCoordinates(shape_, terms_, scaledSum);

  for (int lane = 0; lane < shape_.width; ++lane) {
    if (!isExtreme(sum_[lane], radial_[lane], leastSum_[lane], kMostOrdinary)) continue;
    if (largest[lane] == 0) {
      shape_.lane(gradient, lane) = 0;
      if (value != nullptr) shape_.set(*value, lane, 0);
      continue;
    }
    const Pack logs = logarithm(Pack{largest[lane], scaledSum[lane]});
    const double logRadius = logs[0] + logs[1] / norm_[lane];
    const auto logRadial = splat<Pack>(near_[lane] * logRadius);
    const Pack logOnePlus = atLeast(logRadial, 0) + logarithmOnePlus(exponential(-magnitude(logRadial)));
    const Pack factor = exponential((ratio_[lane] - 1) * logOnePlus + (near_[lane] - 1) * logRadius +
                                    (1 / norm_[lane] - 1) * logs[1]);
    shape_.lane(gradient, lane) = factor[0] * shape_.lane(slopes, lane);
    if (value != nullptr)
      shape_.set(*value, lane, exponentialMinusOne(ratio_[lane] * logOnePlus)[0] / far_[lane]);
  }
}

}  // namespace hdlab
