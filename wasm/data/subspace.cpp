#include "data/subspace.hpp"

#include <utility>

#include "data/least_squares.hpp"
#include "data/padded.hpp"

namespace hdlab::regression {
namespace {

constexpr int kMostPasses = 6;

// Gram-Schmidt: makes `v` the next of `count` orthonormal columns, unless no more than `share` of its length
// lies outside their span. A pass that cancels much leaves rounding along them, so it is repeated.
bool extend(Eigen::ArrayXXd& columns, int count, Point v, double share) {
  const int size = static_cast<int>(v.size());
  double length = lengthOf(v);
  const double least = share * length;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    for (int k = 0; k < count; ++k)
      subtract(v.data(), dot(v.data(), &columns(0, k), size), &columns(0, k), size);
    const double before = std::exchange(length, lengthOf(v));
    if (!(length > least)) return false;
    if (length < before / 2) continue;
    for (int j = 0; j < size; ++j) columns(j, count) = v[j] / length;
    return true;
  }
  return false;
}

// `count` numbers that lie `step` apart.
Point paddedCopy(const double* from, int count, Eigen::Index step = 1) {
  Point copy = Point::Zero(padded(count));
  for (int at = 0; at < count; ++at) copy[at] = from[at * step];
  return copy;
}

}  // namespace

Subspace::Subspace(const LossRows& rows, bool hasRidge)
    : fullDimension_(rows.design().dimension()),
      basis_(Eigen::ArrayXXd::Zero(padded(fullDimension_), rows.count())),
      rows_(rows.count(), rows.count()) {
  const int count = rows.count();
  const Eigen::Index stride = rows.design().stride();
  const double* matrix = rows.matrix();
  if (hasRidge) {
    // However little a row adds, it may be all that the columns of a smaller scale have.
    for (int row = 0; row < count; ++row)
      dimension_ += extend(basis_, dimension_, paddedCopy(matrix + row * stride, fullDimension_), 0) ? 1 : 0;
    for (int row = 0; row < count; ++row) {
      const Point inBasis = coordinatesOf(Eigen::Map<const Point>(matrix + row * stride, fullDimension_));
      std::ranges::copy(inBasis, &rows_(0, row));
    }
    return;
  }
  Eigen::ArrayXXd spanned(padded(count), count);
  for (int j = 0; j < fullDimension_ && dimension_ < count; ++j) {
    if (!extend(spanned, dimension_, paddedCopy(matrix + j, count, stride), LeastSquares::kDependent))
      continue;
    for (int row = 0; row < count; ++row) rows_(dimension_, row) = matrix[row * stride + j];
    basis_(j, dimension_++) = 1;
  }
}

Point Subspace::coordinatesOf(const Point& x) const {
  const Point copy = paddedCopy(x.data(), fullDimension_);
  Point coordinates(dimension_);
  for (int k = 0; k < dimension_; ++k)
    coordinates[k] = dot(copy.data(), &basis_(0, k), padded(fullDimension_));
  return coordinates;
}

Point Subspace::pointAt(const Point& coordinates) const {
  Point x = Point::Zero(padded(fullDimension_));
  for (int k = 0; k < dimension_; ++k)
    subtract(x.data(), -coordinates[k], &basis_(0, k), padded(fullDimension_));
  return x.head(fullDimension_);
}

}  // namespace hdlab::regression
