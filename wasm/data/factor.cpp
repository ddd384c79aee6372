#include "data/factor.hpp"

#include <cmath>

#include "data/least_squares.hpp"
#include "math/recent.hpp"

namespace hdlab::regression {
namespace {

constexpr double kNumbersKept = 1.6e7;
constexpr double kMostFactorsKept = 64;
constexpr double kEpsilon = 0x1p-52;

Recent<Factor>& factors() {
  static Recent<Factor> found;
  return found;
}

// Each group of rows that is taken in rounds the factor again.
double roundingOfFactor(const Design& design) {
  return kEpsilon * std::sqrt(8 + static_cast<double>(design.rows()) / LeastSquares::kRowsAtOnce);
}

// Columns are scaled by powers of two, which rounds nothing and keeps their squares in range.
class Factoring {
 public:
  explicit Factoring(Design& design)
      : size_(design.dimension() + 1), scales_(Point::Constant(size_, kLeastNormal)), problem_(size_) {
    const double* a = design.matrix();
    for (int row = 0; row < design.rows(); ++row, a += design.stride()) {
      for (int j = 0; j < size_; ++j) scales_[j] = std::max(scales_[j], std::abs(a[j]));
    }
    for (double& scale : scales_) scale = std::ldexp(1.0, -std::ilogb(scale));
  }

  // True once all rows are in.
  bool addSome(Design& design) {
    const int groups = std::max(1, 30'000 / (size_ * size_ + 100));
    const int end = std::min(design.rows(), rowsAdded_ + groups * LeastSquares::kRowsAtOnce);
    Point scaled(size_);
    for (; rowsAdded_ < end; ++rowsAdded_) {
      const double* a = design.matrix() + Eigen::Index{rowsAdded_} * design.stride();
      for (int j = 0; j < size_; ++j) scaled[j] = a[j] * scales_[j];
      problem_.add(scaled.data(), 1, 0);
    }
    return rowsAdded_ == design.rows();
  }

  Factor finish(const Design& design) {
    const Eigen::ArrayXXd& triangle = problem_.triangle();
    const int last = size_ - 1;
    // The last entry is the length of the least residual. That of an exact fit is only rounding.
    const bool fitsExactly =
        std::abs(triangle(last, last)) <= roundingOfFactor(design) * lengthOf(triangle.col(last));
    Factor factor = Factor::Zero(Eigen::Index{size_ + 1} * design.stride());
    for (int row = 0; row < (fitsExactly ? last : size_); ++row) {
      for (int j = row; j < size_; ++j) factor[row * design.stride() + j] = triangle(row, j) / scales_[j];
    }
    return factor;
  }

 private:
  int size_;
  Point scales_;
  LeastSquares problem_;
  int rowsAdded_ = 0;
};

}  // namespace

std::shared_ptr<const Factor> knownFactor(const Design& design) { return factors().find(design.key()); }

void rememberFactor(const Design& design, Factor factor) {
  const double weight = kNumbersKept / kMostFactorsKept + static_cast<double>(factor.size());
  factors().add(design.key(), std::make_shared<Factor>(std::move(factor)), weight);
  factors().trim(kNumbersKept);
}

void advanceFactor(Design& design) {
  static std::string begun;
  static std::unique_ptr<Factoring> factoring;
  if (!factoring || begun != design.key()) factoring = std::make_unique<Factoring>(design);
  begun = design.key();
  if (!factoring->addSome(design)) return;
  rememberFactor(design, factoring->finish(design));
  factoring.reset();
}

LossRows::LossRows(std::shared_ptr<Design> design, LossKind loss) : design_(std::move(design)) {
  if (!usesFactor(*design_, loss)) return;
  while (!knownFactor(*design_)) advanceFactor(*design_);
  factor_ = knownFactor(*design_);
}

double LossRows::rounding() const { return factor_ ? roundingOfFactor(*design_) : kEpsilon; }

}  // namespace hdlab::regression
