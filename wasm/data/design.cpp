#include "data/design.hpp"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "math/recent.hpp"

namespace hdlab::regression {
namespace {

constexpr int kNumbersAtOnce = 1 << 15;
constexpr double kNumbersKept = 1.6e7;
constexpr double kMostDesignsKept = 32;
// A deviation below this share of the mean is rounding: spreadsheets keep 15 digits.
constexpr double kRounding = 1e-14;

bool isExactWhole(double value) { return value == std::round(value) && std::abs(value) < 0x1p53; }

double valueOf(const Table& table, Feature feature, int row) {
  const double value = table.column(feature.column)[row];
  return feature.level < 0 ? value : static_cast<double>(value == feature.level);
}

}  // namespace

Design::Design(std::string key, Layout layout)
    : key_(std::move(key)),
      layout_(std::move(layout)),
      centres_(Point::Zero(dimension())),
      deviations_(Point::Ones(dimension())) {}

bool Design::buildSome() {
  if (rowsWritten_ == rows()) return true;
  const auto table = tableAt(layout_.table);
  if (layout_.standardize && featuresMeasured_ < std::ssize(layout_.features)) {
    const int end =
        std::min(static_cast<int>(layout_.features.size()), featuresMeasured_ + 1 + kNumbersAtOnce / rows());
    while (featuresMeasured_ < end) measureFeature(*table, featuresMeasured_++);
  } else {
    writeRows(*table, std::min(rows(), rowsWritten_ + kNumbersAtOnce / stride()));
  }
  return rowsWritten_ == rows();
}

const double* Design::matrix() {
  while (!buildSome()) {
  }
  return matrix_.data();
}

// Measured from the first value, so that a constant column has no deviation at all.
void Design::measureFeature(const Table& table, int index) {
  const Feature feature = layout_.features[index];
  const double first = valueOf(table, feature, layout_.rows[0]);
  Point offsets(rows());
  bool exact = true;
  for (int row = 0; row < rows(); ++row) {
    const double value = valueOf(table, feature, layout_.rows[row]);
    exact = exact && isExactWhole(value);
    offsets[row] = value - first;
  }
  const double mean = sumOf(offsets) / rows();
  for (double& offset : offsets) offset -= mean;
  const double deviation = lengthOf(offsets) / std::sqrt(rows());
  // Centring shifts every score, which only an intercept can undo.
  if (layout_.intercept) centres_[index] = first + mean;
  if (deviation > (exact ? 0 : kRounding * std::abs(first + mean))) {
    deviations_[index] = deviation;
  } else if (layout_.intercept) {
    // The intercept stands for a constant column, so this makes it zeros.
    deviations_[index] = std::numeric_limits<double>::infinity();
  }
}

// Σ xⱼ (aⱼ - cⱼ) / sⱼ + b = Σ (xⱼ / sⱼ) aⱼ + (b - Σ cⱼ xⱼ / sⱼ).
std::vector<double> Design::coefficients(std::span<const double> x) {
  matrix();
  std::vector<double> own(x.begin(), x.end());
  own.resize(dimension());
  for (int j = 0; j < std::ssize(layout_.features); ++j) {
    own[j] /= deviations_[j];
    if (layout_.intercept) own.back() -= own[j] * centres_[j];
  }
  return own;
}

double Design::given(const Table& table, int row, int feature) const {
  return valueOf(table, layout_.features[feature], layout_.rows[row]);
}

std::shared_ptr<Design> Design::heldOut() {
  if (heldOut_ || layout_.heldOut.empty()) return heldOut_;
  matrix();
  Layout layout = layout_;
  layout.rows = std::exchange(layout.heldOut, {});
  heldOut_ = std::make_shared<Design>(key_ + " held out", std::move(layout));
  heldOut_->centres_ = centres_;
  heldOut_->deviations_ = deviations_;
  heldOut_->featuresMeasured_ = featuresMeasured_;
  return heldOut_;
}

void Design::writeRows(const Table& table, int end) {
  const Eigen::Index width = stride();
  if (rowsWritten_ == 0) {
    targets_.resize(rows());
    matrix_.resize((rows() + 1) * width);
  }
  std::fill(matrix_.data() + rowsWritten_ * width, matrix_.data() + (end + 1) * width, 0.0);
  for (int row = rowsWritten_; row < end; ++row) {
    const int source = layout_.rows[row];
    const double y = table.column(layout_.target)[source];
    const std::vector<double>& labels = layout_.labels;
    const auto label = static_cast<double>(std::ranges::lower_bound(labels, y) - labels.begin());
    targets_[row] = labels.empty() ? y : labels.size() == 2 ? 2 * label - 1 : label;
    const double sign = layout_.classifies && !layout_.forNetwork ? targets_[row] : 1;
    double* out = &matrix_[row * width];
    for (int j = 0; j < std::ssize(layout_.features); ++j)
      *out++ = sign * (valueOf(table, layout_.features[j], source) - centres_[j]) / deviations_[j];
    if (layout_.intercept) *out++ = sign;
    if (!layout_.classifies) *out = -y;
  }
  rowsWritten_ = end;
}

std::shared_ptr<Design> designOf(const Json& objective) {
  static Recent<Design> designs;
  std::string key = tableKeyOf(objective) + (classifies(objective) ? " labels " : " ");
  for (const char* field : {"target", "features", "standardize", "intercept", "dropMissing", "holdout"})
    key += objective.contains(field) ? objective.at(field).dump() : "-";
  auto design = designs.find(key);
  if (design) return design;
  design = std::make_shared<Design>(key, layoutOf(objective));
  designs.add(key, design,
              kNumbersKept / kMostDesignsKept +
                  static_cast<double>(design->rows() + design->layout().heldOut.size()) * design->stride());
  designs.trim(kNumbersKept);
  return design;
}

std::shared_ptr<Design> rowsScored(const std::shared_ptr<Design>& design, FitScore score) {
  if (score.accuracy && !design->layout().classifies) return nullptr;
  return score.heldOut ? design->heldOut() : design;
}

}  // namespace hdlab::regression
