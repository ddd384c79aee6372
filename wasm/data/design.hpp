#pragma once

#include "data/layout.hpp"
#include "data/score.hpp"

namespace hdlab::regression {

// The rows of a regression, each such that its product with (x, 1) is the argument z of the loss:
// (a, -y) for the residual, or (y a, 0) for the margin. Zeros pad a row to a whole number of packs.
// A network's rows begin with a itself.
// The matrix is built when it is first needed, or ahead of that a piece at a time.
class Design {
 public:
  Design(std::string key, Layout layout);

  const std::string& key() const { return key_; }
  const Layout& layout() const { return layout_; }
  int rows() const { return static_cast<int>(layout_.rows.size()); }
  int dimension() const { return layout_.dimension(); }
  int stride() const { return (dimension() + 2) & ~1; }

  // Does a few milliseconds of the building. True once it is all done.
  bool buildSome();
  // The rows, and then one of zeros.
  const double* matrix();
  // y of each row: ±1 for two labels, and the label's index for more. They are there once the matrix is.
  const Point& targets() const { return targets_; }
  // x in the table's own units: what a unit of each feature adds to the score, then the score at zero.
  std::vector<double> coefficients(std::span<const double> x);
  // A row's feature as the table gives it, and such a value as the matrix holds it.
  double given(const Table& table, int row, int feature) const;
  double standardized(int feature, double value) const {
    return (value - centres_[feature]) / deviations_[feature];
  }
  // The held-out rows, standardized as these are; null if there are none.
  std::shared_ptr<Design> heldOut();

 private:
  void measureFeature(const Table& table, int index);
  void writeRows(const Table& table, int end);

  std::string key_;
  Layout layout_;
  Point centres_, deviations_;
  int featuresMeasured_ = 0;
  int rowsWritten_ = 0;
  Point targets_;
  Eigen::ArrayXd matrix_;
  std::shared_ptr<Design> heldOut_;
};

// The design of a checked objective. Recent ones are kept. Throws a Refusal.
std::shared_ptr<Design> designOf(const Json& objective);

// The rows that a score is over; null if this design has no such score.
std::shared_ptr<Design> rowsScored(const std::shared_ptr<Design>& design, FitScore score);

}  // namespace hdlab::regression
