#include <array>
#include <numbers>

#include "catalog/schedule/schedule.hpp"

namespace hdlab {
namespace {

// (1 + cos πs)/2 = sin²(π(1 - s)/2), which does not cancel near s = 1. The sine is its Taylor series.
void halfCosine(Lanes& progress) {
  for (int lane = 0; lane < progress.size(); lane += 2) {
    const Pack angle = std::numbers::pi / 2 * (1 - load<Pack>(&progress[lane]));
    const Pack sine =
        angle * polynomial<1.0, 1 / 6.0, 1 / 120.0, 1 / 5040.0, 1 / 362880.0, 1 / 39916800.0,
                           1 / 6227020800.0, 1 / 1307674368000.0, 1 / 355687428096000.0,
                           1 / 121645100408832000.0, 1 / 51090942171709440000.0>(-angle * angle);
    store(&progress[lane], sine * sine);
  }
}

constexpr Parameter kTimescale{.name = "timescale",
                               .label = "Timescale",
                               .symbol = "τ",
                               .help = "The number of steps after which the decay sets in.",
                               .range = above(0),
                               .initial = 100,
                               .slider = {1, 1e5, true}};

constexpr std::array kAll{
    ScheduleEntry{.kind = {.name = "constant",
                           .title = "Constant",
                           .help = "The same step size throughout.",
                           .tex = R"(\varepsilon_t = \varepsilon)"}},
    ScheduleEntry{.kind = {.name = "inverse-sqrt",
                           .title = "Inverse square root",
                           .help = "A slow decay, the usual one for noisy convex problems.",
                           .tex = R"(\varepsilon_t = \varepsilon / \sqrt{1 + t / \tau})",
                           .parameters = {&kTimescale, 1}},
                  .factor = [](Lanes& progress) { progress = 1 / (1 + progress).sqrt(); }},
    ScheduleEntry{.kind = {.name = "inverse",
                           .title = "Inverse",
                           .help = "A faster decay, the usual one for noisy strongly convex problems.",
                           .tex = R"(\varepsilon_t = \varepsilon / (1 + t / \tau))",
                           .parameters = {&kTimescale, 1}},
                  .factor = [](Lanes& progress) { progress = 1 / (1 + progress); }},
    ScheduleEntry{.kind = {.name = "cosine",
                           .title = "Cosine",
                           .help = "Falls smoothly to zero at the last step.",
                           .tex = R"(\varepsilon_t = \varepsilon (1 + \cos(\pi t / \text{steps})) / 2)"},
                  .factor = halfCosine}};

}  // namespace

std::span<const ScheduleEntry> schedules() { return kAll; }

StepSizes::StepSizes(const Settings& method, int steps)
    : first_(method.lanes("stepSize")), share_(method.shape().lanes(1)) {
  if (!method.has("schedule")) return;
  const Settings schedule = method.child("schedule");
  factor_ = schedule.entryIn(schedules()).factor;
  timescale_ = schedule.has("timescale") ? schedule.lanes("timescale") : method.shape().lanes(steps);
}

void StepSizes::next(double* out) {
  if (factor_ != nullptr) {
    share_ = static_cast<double>(stepsTaken_++) / timescale_;
    factor_(share_);
  }
  Eigen::Map<Lanes>(out, first_.size()) = share_ * first_;
}

}  // namespace hdlab
