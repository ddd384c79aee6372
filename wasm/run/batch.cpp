#include "run/batch.hpp"

#include <bit>
#include <cmath>

#include "catalog/start/start.hpp"
#include "experiment/document.hpp"
#include "language/tape.hpp"
#include "math/elementary.hpp"
#include "math/elementwise.hpp"
#include "run/minima.hpp"
#include "schema/fields.hpp"

namespace hdlab {
namespace {

constexpr int kPatienceUnderNoise = 10;
// Left alone, a decaying coordinate sticks at a subnormal value, which many processors handle slowly.
constexpr int kStepsBetweenFlushes = 64;

std::vector<RunIdentity> identitiesOf(const Settings& document, std::span<const int> replicates) {
  const Lanes seeds = document.lanes("seed");
  std::vector<RunIdentity> runs;
  for (const int replicate : replicates) {
    const double seed = seeds[static_cast<Eigen::Index>(runs.size())];
    runs.push_back({static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(replicate)});
  }
  return runs;
}

[[gnu::noinline]] void flushSubnormals(Shape shape, Block& block) {
  forEach(shape, [](Pack& v) { v = flushSubnormal(v); }, updated(block));
}

}  // namespace

Batch::Batch(const Experiment& experiment, int method, std::span<const int> replicates,
             std::span<const Variation> variations)
    : Batch(experiment, variations, experiment.settings(static_cast<int>(replicates.size()), variations),
            method, replicates) {}

[[gnu::cold]] Batch::Batch(const Experiment& experiment, std::span<const Variation> variations,
                           const Settings& document, int method, std::span<const int> replicates)
    : shape_(document.shape()),
      methodIndex_(method),
      lastStep_(static_cast<int>(document.shared("steps"))),
      runs_(identitiesOf(document, replicates)),
      objective_(makeObjective(document.child("objective"))),
      baseline_(baselineOf(objective_)),
      floor_(roundingFloors(experiment, variations, objective_, shape_.width)),
      target_(targetsOf(document, floor_)),
      leastGap_(shape_.lanes()),
      tolerance_(document.lanes("tolerance")),
      gap_(shape_.lanes()),
      lastAboveTarget_(shape_.lanes(-1)),
      energy_(shape_.lanes()),
      lastHit_(shape_.width, -1),
      hitsInARow_(shape_.width),
      checkpoints_(minibatchCheckpoints(document, method)),
      liveCount_(shape_.width),
      outcomes_(shape_.width) {
  const Settings own = document.element("methods", method).noting(*kineticFaults_);
  const Settings noise = noiseOf(document, own);
  const MethodEntry& entry = own.entryIn(methods());
  const bool noisyObjective = entry.noisy != NoisyGradients::kNone;

  const Settings objective = document.child("objective");
  const ObjectiveEntry& kind = objective.entryIn(objectives());
  if (checkpoints_)
    rows_ = std::make_unique<RowDraws>(runs_, static_cast<int>(noise.shared("size")), kind.rows(objective));
  iterate_ = std::make_unique<Iterate>(
      shape_, *objective_.function,
      drawsItsStart(document)
          ? kind.drawStarts(objective, runs_)
          : makeStart({document.child("start"), objective_.start, runs_, Purpose::kStart}),
      noisyObjective ? makeNoise(noise, runs_, Purpose::kGradient) : nullptr,
      rows_ ? kind.sampled(objective, *rows_) : nullptr, rows_.get());
  method_ = entry.make({own, document.child("objective"), noise, runs_,
                        makeStart({document.child("startMomentum"), Point::Zero(shape_.dimension), runs_,
                                   Purpose::kStartMomentum}),
                        lastStep_});
  state_ = watched_ = method_->state();
  if (!objective_.exposesOverflow) watched_.push_back(&iterate_->move());

  Lanes variance = noisyObjective ? varianceOf(noise, Purpose::kGradient) : shape_.lanes();
  if (entry.noisy == NoisyGradients::kObjectiveAndKinetic)
    variance += varianceOf(noise, Purpose::kKineticGradient);
  for (int lane = 0; lane < shape_.width; ++lane) {
    const bool noisy = variance[lane] > 0 || checkpoints_;
    const double asked = noisy ? kDefaultTolerance : tolerance_[lane];
    // Rounding hides a gap below 1e-14 |f*|.
    const double tolerance = std::max(asked, 1e-14 * std::abs(baseline_[lane]));
    shape_.set(tolerance_, lane, std::isnan(objective_.minimum[lane]) ? -kInfinity : tolerance);
    if (std::isnan(objective_.minimum[lane])) leastGap_[lane] = -kInfinity;
    patience_.push_back(noisy ? kPatienceUnderNoise : entry.patience);
  }
  examine();
}

void Batch::step() {
  method_->step(*iterate_);
  if (++step_ % kStepsBetweenFlushes == 0) {
    flushSubnormals(shape_, iterate_->move());
    for (Block* block : state_) flushSubnormals(shape_, *block);
  }
  if (step_ < nextExamined_) {
    examineState();
  } else {
    examine();
  }
}

Point Batch::position(int lane) const {
  return outcomes_[lane].status == Status::kRunning ? Point(shape_.lane(iterate_->x(), lane))
                                                    : outcomes_[lane].x;
}

// Most steps end no run, and cost only the two SIMD passes.
HDLAB_INLINE void Batch::examine() {
  examinedBefore_ = std::exchange(examined_, step_);
  nextExamined_ = examinationAfter(step_);
  const bool gapOfNote = updateGaps();
  const bool stateOfNote = anyStateNotFinite();
  const bool faultOfNote = !iterate_->failures().empty() || !kineticFaults_->empty();
  if (gapOfNote || stateOfNote || faultOfNote || step_ >= lastStep_) judgeAll(stateOfNote);
}

[[gnu::noinline]] void Batch::judgeAll(bool checkState) {
  for (auto& [lane, reason] : std::exchange(iterate_->failures(), {})) {
    if (outcomes_[lane].status == Status::kRunning) end(lane, Status::kFailed, std::move(reason));
  }
  for (int lane = 0; lane < shape_.width; ++lane) {
    if (outcomes_[lane].status == Status::kRunning) judge(lane, checkState);
  }
  kineticFaults_->clear();
}

// Between checkpoints f is not looked at, so only a state that is not finite ends a run.
[[gnu::noinline]] void Batch::examineState() {
  if (anyStateNotFinite()) {
    for (int lane = 0; lane < shape_.width; ++lane) {
      if (outcomes_[lane].status == Status::kRunning && !isStateFinite(lane)) endNotFinite(lane);
    }
  }
  kineticFaults_->clear();
}

// True if a live gap is within the tolerance or not finite.
HDLAB_INLINE bool Batch::updateGaps() {
  const Lanes& values = iterate_->value();
  const auto now = splat<Pack>(static_cast<double>(step_));
  PackBits ofNote{};
  const auto rule = [&](Pack& gap, Pack& lastAbove, Pack value, Pack minimum, Pack target, Pack tolerance,
                        Pack live) {
    gap = value - minimum;
    lastAbove = gap > target ? now : lastAbove;
    ofNote |= bitsOf(live) & ~bitCast<PackBits>(gap + zeroIfFinite(gap) > tolerance);
  };
  forEach(lanesOf(shape_), rule, written(gap_), updated(lastAboveTarget_), values, baseline_, target_,
          tolerance_, iterate_->live());
  return anyOf(ofNote);
}

HDLAB_INLINE bool Batch::anyStateNotFinite() {
  PackBits found{};
  const auto rule = [&](Pack v, Pack live) { found |= bitsOf(zeroIfFinite(v)) & bitsOf(live); };
  for (const Block* block : watched_) forEach(shape_, rule, *block, shape_.spread(iterate_->live()));
  return anyOf(found);
}

bool Batch::isStateFinite(int lane) const {
  const auto isFinite = [&](const Block* block) { return shape_.lane(*block, lane).allFinite(); };
  return isFinite(&iterate_->x()) && std::all_of(state_.begin(), state_.end(), isFinite);
}

void Batch::judge(int lane, bool checkState) {
  if (!std::isfinite(gap_[lane]) || (checkState && !isStateFinite(lane))) {
    endNotFinite(lane);
    return;
  }
  if (gap_[lane] <= tolerance_[lane]) {
    if (gap_[lane] < -1e-9 * std::max(1.0, std::abs(baseline_[lane]))) {
      end(lane, Status::kFailed,
          "The stated minimum is wrong or rounded: the lowest f seen is " +
              numberText(iterate_->value()[lane]));
      return;
    }
    if (std::exchange(energyStep_, step_) != step_) method_->storedEnergy(energy_);
    if (gap(lane) + energy_[lane] <= tolerance_[lane]) {
      hitsInARow_[lane] = std::exchange(lastHit_[lane], step_) == examinedBefore_ ? hitsInARow_[lane] + 1 : 1;
    }
  }
  if (hitsInARow_[lane] >= patience_[lane]) {
    end(lane, Status::kConverged);
  } else if (step_ == lastStep_) {
    end(lane, Status::kCompleted);
  }
}

// Leaving a formula's domain is a failure; anything else that is not finite has overflowed.
void Batch::endNotFinite(int lane) {
  const auto endWith = [&](const std::string& subject, const std::string& fault) {
    if (fault.empty()) return end(lane, Status::kDiverged);
    if (formula::isOverflow(fault)) return end(lane, Status::kDiverged, "In the " + subject + ", " + fault);
    end(lane, Status::kFailed, "The " + subject + " left its domain: it " + fault + ".");
  };
  for (const auto& [faulty, fault] : *kineticFaults_) {
    if (faulty == lane) return endWith("kinetic energy k", fault);
  }
  const bool explicable = objective_.tape != nullptr && !std::isfinite(gap_[lane]) &&
                          shape_.lane(iterate_->x(), lane).allFinite();
  endWith("function f", explicable ? objective_.tape->whyNotFinite(iterate_->x(), lane) : "");
}

void Batch::end(int lane, Status status, std::string reason) {
  const bool sound = status == Status::kCompleted || status == Status::kConverged;
  const bool reachedTarget = sound && !std::isnan(objective_.minimum[lane]) && lastAboveTarget_[lane] < step_;
  outcomes_[lane] = {
      .status = status,
      .steps = step_,
      .f = iterate_->value()[lane],
      .gap = sound ? gap(lane) : kInfinity,
      .stepsToTarget = reachedTarget ? examinationAfter(static_cast<int>(lastAboveTarget_[lane])) : kNaN,
      .gradients = iterate_->gradientCount(lane),
      .x = position(lane),
      .reason = std::move(reason)};
  // The last run to end keeps its state, for views of a lone run.
  if (--liveCount_ == 0) return;
  // NaN costs no more than a number, and sets off none of the slow paths for extreme values.
  iterate_->retire(lane);
  for (Block* block : state_) shape_.lane(*block, lane) = kNaN;
}

}  // namespace hdlab
