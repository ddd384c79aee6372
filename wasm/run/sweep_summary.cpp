#include "run/sweep_summary.hpp"

#include <cmath>

#include "run/quantiles.hpp"

namespace hdlab {

CellFigures SweepSummary::add(const Report& report) {
  CellFigures figures;
  for (std::size_t run = 0; run < report.cell.size(); ++run) {
    const int cell = static_cast<int>(report.cell[run]);
    const int count = sweep_.replicatesOf(cell);
    Runs& runs = count == 1 ? lone_ : incomplete_[cell];
    runs.gaps.push_back(report.gap[run]);
    runs.stepsToTarget.push_back(std::isnan(report.stepsToTarget[run]) ? kInfinity
                                                                       : report.stepsToTarget[run]);
    // Negated, so that a diverged run sorts last as +∞, as in the other figures.
    runs.rates.push_back(-report.rate[run]);
    runs.rises.push_back(report.gap[run] == kInfinity ? kInfinity : report.rise[run]);
    if (static_cast<int>(runs.gaps.size()) < count) continue;

    const Band band = bandOf(runs.gaps);
    figures.cell.push_back(cell);
    figures.gap.push_back(band.median);
    figures.low.push_back(band.low);
    figures.high.push_back(band.high);
    figures.stepsToTarget.push_back(bandOf(runs.stepsToTarget).median);
    figures.rate.push_back(std::isnan(report.minimum[run]) ? kNaN : -bandOf(runs.rates).median);
    figures.rise.push_back(bandOf(runs.rises).median);
    figures.diverged.push_back(
        static_cast<double>(std::count(runs.gaps.begin(), runs.gaps.end(), kInfinity)) / count);
    for (Numbers* each : {&runs.gaps, &runs.stepsToTarget, &runs.rates, &runs.rises}) each->clear();
    incomplete_.erase(cell);
  }
  return figures;
}

}  // namespace hdlab
