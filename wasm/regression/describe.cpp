#include "regression/describe.hpp"

#include <nlohmann/json.hpp>

#include "experiment/fields.hpp"

namespace hdlab::regression {
namespace {

constexpr int kMostRowsShown = 2000;

// By Solution::Status.
constexpr std::array<std::string_view, 4> kWhyNoMinimum{
    "",
    "A plane separates the two labels, so f falls towards 0 for ever and has no minimum. Any ridge above 0 "
    "gives it one.",
    "A plane separates some rows by their labels and has the rest on it, so f falls for ever and has no "
    "minimum. Any ridge above 0 gives it one.",
    "The search for the minimum overflowed or did not settle. Rescaling the data may help."};

}  // namespace

std::string describeDesign(const Problem& problem) {
  const Layout& layout = problem.design().layout();
  const auto table = tableAt(layout.table);
  Json out;
  for (const auto [index, level] : layout.features) {
    const Column& column = table->columns[index];
    out["coordinates"].push_back(level < 0 ? column.name : column.name + " = " + column.levels[level]);
  }
  if (layout.intercept) out["coordinates"].push_back("intercept");
  out["rowsUsed"] = problem.design().rows();
  out["rowsDropped"] = table->rows - problem.design().rows();
  out["identifiers"] = Json::array();
  for (int index = 0; index < std::ssize(table->columns); ++index) {
    if (table->columns[index].identifier && index != layout.target &&
        std::ranges::find(layout.features, index, &Feature::column) == layout.features.end()) {
      out["identifiers"].push_back(table->columns[index].name);
    }
  }
  if (layout.classifies) {
    const std::vector<std::string>& levels = table->columns[layout.target].levels;
    for (const double label : {layout.negative, layout.positive})
      out["labels"].push_back(levels.empty() ? numberText(label) : levels[static_cast<std::size_t>(label)]);
  }
  if (const auto solution = problem.known(); solution && solution->status == Solution::kAttained) {
    out["uniqueMinimizer"] = solution->unique;
  } else if (solution) {
    out["whyNoMinimum"] = kWhyNoMinimum.at(solution->status);
  }
  return out.dump();
}

std::vector<double> fitAt(Design& design, std::span<const double> x) {
  const double* matrix = design.matrix();
  const std::int64_t shown = std::min(design.rows(), kMostRowsShown);
  std::vector<double> pairs;
  for (std::int64_t index = 0; index < shown; ++index) {
    const auto row = static_cast<Eigen::Index>(index * design.rows() / shown);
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
