#pragma once

#include "data/factor.hpp"

namespace hdlab::regression {

// For fewer rows than columns: an orthonormal basis, no larger than the rows are many, whose span holds a
// minimizer. With a ridge it spans the rows. Without one it is the coordinates whose columns do not depend on
// earlier ones.
class Subspace {
 public:
  Subspace(const LossRows& rows, bool hasRidge);

  int dimension() const { return dimension_; }
  // A row in the basis.
  const double* row(int index) const { return &rows_(0, index); }
  Point coordinatesOf(const Point& x) const;
  Point pointAt(const Point& coordinates) const;

 private:
  int fullDimension_;
  int dimension_ = 0;
  Eigen::ArrayXXd basis_, rows_;  // a column for each vector
};

}  // namespace hdlab::regression
