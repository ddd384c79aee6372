#pragma once

#include <span>

#include "schema/settings.hpp"

namespace hdlab {

struct ScheduleEntry {
  Kind kind;
  // Turns t/τ into ε_t/ε, in place. τ is the `timescale`, or else the number of steps. Null if constant.
  void (*factor)(Lanes& progress) = nullptr;
};

std::span<const ScheduleEntry> schedules();

// A method's ε, step after step.
class StepSizes {
 public:
  StepSizes(const Settings& method, int steps);

  // Writes each lane's.
  void next(double* out);

 private:
  void (*factor_)(Lanes&) = nullptr;
  Lanes first_, timescale_, share_;
  int stepsTaken_ = 0;
};

inline constexpr Parameter kSchedule{.name = "schedule",
                                     .label = "Schedule",
                                     .help = "How the step size shrinks during the run.",
                                     .type = Type::kKind,
                                     .family = "schedule",
                                     .fallbackKind = "constant"};

}  // namespace hdlab
