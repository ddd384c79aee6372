#include "data/describe.hpp"

#include <algorithm>
#include <random>

#include "schema/fields.hpp"

namespace hdlab::regression {
namespace {

constexpr std::int64_t kMostRowsShown = 2000;

// By Solution::Status.
constexpr std::array<std::string_view, 4> kWhyNoMinimum{
    "",
    "A plane separates the two labels, so f falls towards 0 for ever and has no minimum. Any ridge above 0 "
    "gives it one.",
    "A plane separates some rows by their labels and has the rest on it, so f falls for ever and has no "
    "minimum. Any ridge above 0 gives it one.",
    "The search for the minimum overflowed or did not settle. Rescaling the data may help."};

// One row from each of `count` equal stretches. A fixed place in them could fall in step with the table.
void appendSample(const std::vector<int>& rows, std::int64_t count, std::vector<int>& sample) {
  std::minstd_rand draw;  // NOLINT(bugprone-random-generator-seed): the picture must be the same each time
  for (std::int64_t stretch = 0; stretch < count; ++stretch) {
    const std::int64_t from = stretch * std::ssize(rows) / count;
    const std::int64_t to = (stretch + 1) * std::ssize(rows) / count;
    sample.push_back(rows[from + static_cast<std::int64_t>(draw()) % (to - from)]);
  }
}

}  // namespace

// Each label has its share, but a rare one no less than a tenth.
std::vector<int> rowsShown(const Design& design, std::int64_t most) {
  std::vector<int> fewer;
  std::vector<int> more;
  for (int row = 0; row < design.rows(); ++row)
    (design.layout().classifies && design.targets()[row] < 0 ? fewer : more).push_back(row);
  if (fewer.size() > more.size()) fewer.swap(more);
  const std::int64_t shown = std::min<std::int64_t>(design.rows(), most);
  const std::int64_t rare = std::ssize(fewer);
  const std::int64_t share = std::max(rare * shown / design.rows(), std::min(rare, most / 10));
  std::vector<int> sample;
  appendSample(fewer, share, sample);
  const auto middle = std::ssize(sample);
  appendSample(more, shown - share, sample);
  std::inplace_merge(sample.begin(), sample.begin() + middle, sample.end());
  return sample;
}

DesignInfo describeDesign(const Problem& problem) {
  const Layout& layout = problem.design().layout();
  const auto table = tableAt(layout.table);
  DesignInfo out{};
  for (const auto [index, level] : layout.features) {
    const Column& column = table->columns[index];
    out.coordinates.push_back(level < 0 ? column.name : column.name + " = " + column.levels[level]);
  }
  if (layout.intercept && !layout.forNetwork) out.coordinates.push_back("intercept");
  out.rowsUsed = problem.design().rows();
  out.rowsHeldOut = static_cast<int>(layout.heldOut.size());
  out.rowsDropped = table->rows - out.rowsUsed - out.rowsHeldOut;
  for (int index = 0; index < std::ssize(table->columns); ++index) {
    if (table->columns[index].identifier && index != layout.target &&
        std::ranges::find(layout.features, index, &Feature::column) == layout.features.end()) {
      out.identifiers.push_back(table->columns[index].name);
    }
  }
  if (layout.classifies) {
    const std::vector<std::string>& levels = table->columns[layout.target].levels;
    out.labels.emplace();
    for (const double label : layout.labels)
      out.labels->push_back(levels.empty() ? numberText(label) : levels[static_cast<std::size_t>(label)]);
  }
  if (const auto solution = problem.known(); solution && solution->status == Solution::kAttained) {
    out.uniqueMinimizer = solution->unique;
  } else if (solution) {
    out.whyNoMinimum = kWhyNoMinimum.at(solution->status);
  }
  return out;
}

std::vector<double> fitAt(Design& design, std::span<const double> x) {
  const double* matrix = design.matrix();
  std::vector<double> pairs;
  for (const Eigen::Index row : rowsShown(design, kMostRowsShown)) {
    const double* a = matrix + row * design.stride();
    double score = 0;
    for (int j = 0; j < std::min<int>(design.dimension(), static_cast<int>(x.size())); ++j)
      score += a[j] * x[j];
    const double y = design.targets()[row];
    pairs.push_back(y);
    pairs.push_back(design.layout().classifies ? y * score : score);
  }
  return pairs;
}

}  // namespace hdlab::regression
