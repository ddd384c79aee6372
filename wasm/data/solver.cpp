#include "data/solver.hpp"

#include <cmath>
#include <utility>

namespace hdlab::regression {
namespace {

constexpr int kMostSteps = 2000;
constexpr int kMostStalls = 4;
constexpr double kEpsilon = 0x1p-52;

double largestOf(const Block& values, double sign) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, sign * value);
  return largest;
}

}  // namespace

Solver::Solver(const std::shared_ptr<Design>& design, const Model& model)
    : rows_(design, model.loss),
      kind_(model.loss),
      power_(model.power[0]),
      ridge_(model.ridge[0]),
      loss_(model),
      function_(meanLoss(design, model, {1, design->dimension()})),
      x_(Point::Zero(design->dimension())),
      value_(valueAt(x_)),
      slopes_((rows_.count() + 1) & ~1) {
  if (design->rows() < design->dimension()) subspace_.emplace(rows_, ridge_ > 0);
}

double Solver::valueAt(const Point& x) {
  Block gradient(x.size());
  Lanes value(2);
  function_->evaluate(x, gradient, &value);
  return value[0];
}

// ⟨row, (x, last)⟩ of every row, and of the row of zeros if that fills a pack.
Block Solver::products(const Point& x, double last, bool ofMagnitudes) {
  Block z(slopes_.size());
  const double* a = rows_.matrix();
  const int stride = rows_.design().stride();
  for (double& sum : z) {
    sum = 0;
    for (int j = 0; j <= x.size(); ++j) {
      const double term = a[j] * (j < x.size() ? x[j] : last);
      sum += ofMagnitudes ? std::abs(term) : term;
    }
    a += stride;
  }
  return z;
}

// ℓ''(z) for z ≠ 0, from ℓ'(z).
double Solver::curvature(double z, double slope) const {
  if (kind_ == LossKind::kSquared) return 1;
  if (kind_ == LossKind::kLogistic) return -slope * std::max(1 + slope, 1e-8);
  if (kind_ == LossKind::kHuber) return std::abs(z) <= 1 ? 1 : caution_ / std::abs(z);
  return (power_ - 1 + caution_ * std::max(2 - power_, 0.0)) * slope / z;
}

// The Newton step is the least-squares p of √ℓ'' ⟨a, p⟩ = -ℓ'/√ℓ'' on each row, and √ridge (x + p) = 0.
LeastSquares::Answer Solver::newtonStep(const Block& z) {
  const Point x = subspace_ ? subspace_->coordinatesOf(x_) : x_;
  const int dimension = static_cast<int>(x.size());
  // Below this, a residual counts as if it were this large.
  const Block least = Block::Constant(2, 1e-15 * std::max({largestOf(z, 1), largestOf(z, -1), 1e-100}));
  Block leastSlope(2);
  loss_.evaluate(least, leastSlope, nullptr);
  loss_.evaluate(z, slopes_, nullptr);

  LeastSquares problem(dimension);
  const double* a = rows_.matrix();
  for (int row = 0; row < rows_.count(); ++row, a += rows_.design().stride()) {
    const bool tiny = std::abs(z[row]) < least[0];
    const double root =
        std::sqrt(tiny ? curvature(least[0], leastSlope[0]) : curvature(z[row], slopes_[row]));
    if (root > 0) problem.add(subspace_ ? subspace_->row(row) : a, root, -slopes_[row] / root);
  }
  const double root = std::sqrt(ridge_) * std::sqrt(rows_.design().rows());
  Point unit = Point::Zero(dimension);
  for (int j = 0; j < dimension && ridge_ > 0; ++j) {
    unit[j] = 1;
    problem.add(unit.data(), root, -root * x[j]);
    unit[j] = 0;
  }
  LeastSquares::Answer answer = problem.solve();
  if (subspace_) answer.p = subspace_->pointAt(answer.p);
  return answer;
}

// The t at which f(x + t step) stops falling, by bisection on its slope.
double Solver::bestLength(const Block& z, const Block& change, const Point& step) {
  Block terms(z.size());
  Point pulls(step.size());
  const auto falls = [&](double t) {
    for (int row = 0; row < z.size(); ++row) terms[row] = z[row] + t * change[row];
    loss_.evaluate(terms, slopes_, nullptr);
    for (int row = 0; row < z.size(); ++row) terms[row] = slopes_[row] * change[row];
    for (int j = 0; j < step.size(); ++j) pulls[j] = ridge_ * (x_[j] + t * step[j]) * step[j];
    return sumOf(terms) / rows_.design().rows() + sumOf(pulls) < 0;
  };
  // Whole steps on labels let the rows that no plane separates settle, which exposes the others.
  if (kind_ == LossKind::kSquared || (kind_ == LossKind::kLogistic && falls(1))) return 1;
  double low = 0;
  double high = 1;
  while (high < 1e30 && falls(high)) low = std::exchange(high, 2 * high);
  for (int halving = 0; halving < 100 && high - low > 1e-9 * high; ++halving) {
    const double middle = (low + high) / 2;
    (falls(middle) ? low : high) = middle;
  }
  return high;
}

// Rounding moves z by up to δ = ε Σ|aⱼxⱼ|, and so moves ℓ by about δ |ℓ'(z ± δ)|.
Solution Solver::attained(const Block& z, int rank) {
  Block errors = products(x_, 1, true);
  Block moved(z.size());
  for (int row = 0; row < z.size(); ++row)
    moved[row] = z[row] + std::copysign(errors[row] *= rows_.rounding(), z[row]);
  loss_.evaluate(moved, slopes_, nullptr);
  for (int row = 0; row < z.size(); ++row) errors[row] *= std::abs(slopes_[row]);
  const double floor = sumOf(errors) / rows_.design().rows();
  const bool fitsExactly = ridge_ == 0 && value_ <= floor;
  return {Solution::kAttained, fitsExactly ? 0 : value_, floor, ridge_ > 0 || rank == x_.size(), x_};
}

std::optional<Solution> Solver::advance() {
  if (!std::isfinite(value_) || ++steps_ > kMostSteps) return Solution{Solution::kUnsettled};
  const int rows = rows_.count();
  const bool mayEscape = kind_ == LossKind::kLogistic && ridge_ == 0;
  const Block z = products(x_, 1);
  if (mayEscape && std::all_of(z.data(), z.data() + rows, [](double margin) { return margin > 1e-6; }))
    return Solution{Solution::kSeparable};

  const auto [step, rank, explained] = newtonStep(z);
  if (!std::isfinite(explained)) return Solution{Solution::kUnsettled};
  const Block change = products(step, 0);
  const double length = bestLength(z, change, step);
  Point next = x_;
  for (int j = 0; j < next.size(); ++j) next[j] += length * step[j];
  const double value = valueAt(next);
  const bool stalled = !(value < value_ * (1 - 4 * kEpsilon));
  // The last step sharpens x even where f can no longer tell.
  if (value <= value_ * (1 + 4 * kEpsilon)) {
    x_ = next;
    value_ = value;
  }
  caution_ = std::clamp(caution_ * (stalled ? 1e-3 : length > 0.5 ? 0.25 : 2), 1e-12, 1.0);
  stalls_ += stalled ? 1 : 0;
  const bool smooth = kind_ != LossKind::kHuber && (kind_ != LossKind::kPower || power_ >= 2);
  if (stalls_ < (smooth ? 1 : kMostStalls)) return std::nullopt;
  // At a minimum Newton's step vanishes. Where f only levels off, it still adds about 1 to some margins.
  if (mayEscape && largestOf(change, 1) > 0.1) return Solution{Solution::kPartlySeparable};
  return attained(products(x_, 1), rank);
}

}  // namespace hdlab::regression
