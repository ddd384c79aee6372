// The triangular factor R of a design's matrix M = QR. As ‖R (x, 1)‖ = ‖M (x, 1)‖, its d + 1 rows have the
// same sum of squared losses as all the rows of the design.
#pragma once

#include "data/design.hpp"
#include "data/loss.hpp"

namespace hdlab::regression {

// Laid out as Design::matrix.
using Factor = Eigen::ArrayXd;

inline bool usesFactor(const Design& design, LossKind loss) {
  return loss == LossKind::kSquared && design.rows() > design.dimension();
}

// An instance of the core keeps recent factors, and can be given those of another. Null if it has none.
std::shared_ptr<const Factor> knownFactor(const Design& design);
void rememberFactor(const Design& design, Factor factor);
// Takes in a few more rows, and starts over if another design's came between.
void advanceFactor(Design& design);

// The rows that a loss is summed over.
class LossRows {
 public:
  // The design's own.
  explicit LossRows(std::shared_ptr<Design> design) : design_(std::move(design)) {}
  // The fewest that give f. It finds the factor if need be.
  LossRows(std::shared_ptr<Design> design, LossKind loss);

  const Design& design() const { return *design_; }
  bool isTriangular() const { return factor_ != nullptr; }
  int count() const { return factor_ ? design_->dimension() + 1 : design_->rows(); }
  // The rows, and then one of zeros.
  const double* matrix() const { return factor_ ? factor_->data() : design_->matrix(); }
  // The relative error of their entries.
  double rounding() const;

 private:
  std::shared_ptr<Design> design_;
  std::shared_ptr<const Factor> factor_;
};

}  // namespace hdlab::regression
