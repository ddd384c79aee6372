#include "run/batch.hpp"

#include <cmath>
#include <utility>

#include "catalog/start/start.hpp"
#include "experiment/document.hpp"
#include "language/taped_function.hpp"
#include "language/window.hpp"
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

// A lone number is stored twice.
void setTerm(Shape shape, const Motion::Part& part, int term, int lane, double value) {
  (*part.block)[term * shape.width + lane] = value;
  if (shape.width * part.terms == 1) part.block->setConstant(value);
}

}  // namespace

[[gnu::cold]] Batch::Batch(Experiment experiment, int method, std::span<const int> replicates,
                           std::span<const Variation> variations, const Probes& probes)
    : experiment_(std::move(experiment)),
      variations_(variations.begin(), variations.end()),
      document_(experiment_.settings(static_cast<int>(replicates.size()), variations_)),
      shape_(document_.shape()),
      methodIndex_(method),
      lastStep_(static_cast<int>(document_.shared("steps"))),
      runs_(identitiesOf(document_, replicates)),
      objective_(makeObjective(document_.child("objective"))),
      baseline_(baselineOf(objective_)),
      leastGap_(shape_.lanes()),
      gap_(shape_.lanes(-kInfinity)),
      lastAboveTarget_(shape_.lanes(-1)),
      energy_(shape_.lanes()),
      hits_(shape_.width),
      checkpoints_(minibatchCheckpoints(document_, method)),
      lanesAtOnce_(shape_.width),
      liveCount_(shape_.width),
      outcomes_(shape_.width) {
  const Settings own = document_.element("methods", method).noting(kineticFaults_);
  const Settings objective = document_.child("objective");
  const Block start = drawsItsStart(document_)
                          ? objective.entryIn(objectives()).drawStarts(objective, runs_)
                          : makeStart({document_.child("start"), objective_.start, runs_, Purpose::kStart});
  Block momentum = makeStart(
      {document_.child("startMomentum"), Point::Zero(shape_.dimension), runs_, Purpose::kStartMomentum});
  motion_ = makeMotion({own, objective, noiseOf(own), runs_, std::move(momentum), lastStep_}, objective_,
                       start, probes);
  setTolerances(document_, own);
  examine({0, shape_.width});
  for (int lane = 0; lane < shape_.width; ++lane) outcomes_[lane].startGap = gap(lane);
}

[[gnu::cold]] void Batch::setTolerances(const Settings& document, const Settings& method) {
  const Lanes floors = roundingFloors(experiment_, variations_, objective_, shape_.width);
  target_ = targetsOf(document, floors);
  tolerance_ = document.lanes("tolerance");
  const bool takesNoise = method.entryIn(methods()).noisy != NoisyGradients::kNone;
  Lanes variance = takesNoise ? varianceOf(noiseOf(method), Purpose::kGradient) : shape_.lanes();
  if (motion_->takesNoisyVelocity) variance += varianceOf(noiseOf(method), Purpose::kKineticGradient);
  for (int lane = 0; lane < shape_.width; ++lane) {
    const bool noisy = variance[lane] > 0 || checkpoints_;
    const double asked = noisy ? kDefaultTolerance : tolerance_[lane];
    // Rounding hides a gap below 1e-14 |f*|.
    const double tolerance = std::max(asked, 1e-14 * std::abs(baseline_[lane]));
    shape_.set(tolerance_, lane, std::isnan(objective_.minimum[lane]) ? -kInfinity : tolerance);
    if (std::isnan(objective_.minimum[lane])) leastGap_[lane] = -kInfinity;
    patience_.push_back(noisy ? kPatienceUnderNoise : motion_->patience);
    outcomes_[lane].minimum = objective_.minimum[lane];
    outcomes_[lane].floor = floors[lane];
  }
}

// The motion goes on by itself while nothing of note happens. Where it takes a few lanes at a time, each such
// stretch of lanes comes up to the same step in its turn.
void Batch::advance(int until) {
  while (step_ < until && !finished()) {
    const int from = step_;
    const int to = std::min({until, lastStep_, (from / kStepsBetweenFlushes + 1) * kStepsBetweenFlushes,
                             checkpoints_ ? nextExamined_ : lastStep_});
    lanesAtOnce_ = motion_->prepare(to - from);
    int reached = from;
    bool endsOfNote = checkpoints_ || to == lastStep_;
    for (Stretch lanes{0, lanesAtOnce_}; lanes.first < shape_.width; lanes.first += lanes.count) {
      step_ = from;
      endsOfNote |= advanceStretch(lanes, to);
      reached = std::max(reached, step_);
    }
    step_ = reached;
    if (finished()) return;
    if (step_ % kStepsBetweenFlushes == 0) endsOfNote |= flushSubnormals();
    if (endsOfNote) {
      examine({0, shape_.width});
    } else if (step_ == until) {
      gap_ = motion_->value().head(gap_.size()) - baseline_;
    }
  }
}

// True if step `to` was not calm. That one is left for the caller to examine, after the flush.
HDLAB_INLINE bool Batch::advanceStretch(Stretch lanes, int to) {
  while (anyLive(lanes)) {
    kineticFaults_.clear();
    const auto [calmSteps, mayNotBeFinite] = motion_->advance(to - step_, lanes.first);
    step_ += calmSteps;
    if (step_ == to) return false;
    if (++step_ == to) return true;
    examine(lanes, mayNotBeFinite);
  }
  return false;
}

bool Batch::anyLive(Stretch lanes) const {
  const double* live = motion_->live->data() + lanes.first;
  PackBits found{};
  for (int lane = 0; lane < lanes.count; lane += 2) found |= load<PackBits>(live + lane);
  return anyOf(found);
}

int Batch::lanesStepped() const {
  int count = 0;
  for (int first = 0; first < shape_.width && !finished(); first += lanesAtOnce_)
    count += anyLive({first, lanesAtOnce_}) ? lanesAtOnce_ : 0;
  return count;
}

// True if x has changed.
bool Batch::flushSubnormals() {
  bool hasMoved = false;
  for (const Motion::Part& part : motion_->state) {
    PackBits changed{};
    const auto flush = [&](Pack& v) {
      changed |= bitsOf(v) ^ bitsOf(flushSubnormal(v));
      v = flushSubnormal(v);
    };
    forEach({1, static_cast<int>(part.block->size())}, flush, updated(*part.block));
    hasMoved |= part.block == &motion_->x() && anyOf(changed);
  }
  if (hasMoved) motion_->moved();
  return hasMoved;
}

Point Batch::position(int lane) const {
  return isRunning(lane) ? Point(shape_.lane(motion_->x(), lane)) : outcomes_[lane].x;
}

// Most examinations end no run, and cost only two short passes. Between checkpoints f is not looked at.
void Batch::examine(Stretch lanes, bool mayNotBeFinite) {
  const bool isDue = !checkpoints_ || step_ == nextExamined_;
  if (isDue) {
    examinedBefore_ = checkpoints_ ? examined_ : step_ - 1;
    examined_ = step_;
    nextExamined_ = examinationAfter(step_);
  }
  const bool gapOfNote = isDue && updateGaps(lanes);
  const bool stateOfNote = (mayNotBeFinite || gapOfNote) && anyStateNotFinite(lanes);
  const bool hasFailure = motion_->hasFailure();
  if (!gapOfNote && !stateOfNote && !hasFailure && step_ < lastStep_) return;
  energyIsFresh_ = false;
  if (stateOfNote && step_ > 0) motion_->noteKineticFaults();
  // Judging a run evaluates k again, which must add nothing to another run's faults.
  const DomainFaults kineticFaults = std::exchange(kineticFaults_, {});
  for (int lane = lanes.first; lane < lanes.first + lanes.count; ++lane) {
    if (hasFailure) endIfFailed(lane);
    if (!isRunning(lane)) continue;
    if ((stateOfNote && !isStateFinite(lane)) || (isDue && !std::isfinite(gap_[lane]))) {
      endNotFinite(lane, kineticFaults);
    } else if (isDue && (step_ == lastStep_ || gap_[lane] <= tolerance_[lane])) {
      judge(lane);
    }
  }
}

// True if a live gap is within the tolerance or not finite.
HDLAB_INLINE bool Batch::updateGaps(Stretch lanes) {
  const double* values = motion_->value().data();
  const double* baselines = baseline_.data();
  const double* offsets = motion_->windowOffset->data();
  const double* spans = motion_->windowSpan->data();
  double* gaps = gap_.data();
  bool ofNote = false;
  for (int at = lanes.first; at < lanes.first + lanes.count; at += 2) {
    const Pack value = load<Pack>(values + at);
    store(gaps + at, value - load<Pack>(baselines + at));
    if (anyOf(formula::outsideWindow(value, load<Pack>(offsets + at), load<Pack>(spans + at))) || step_ == 0)
      ofNote |= moveWindows(at, value);
  }
  return ofNote;
}

// For the pack of lanes from `at`. In its window, a run stays on its side of the target and above the
// tolerance.
bool Batch::moveWindows(int at, Pack value) {
  const auto own = [at](const Lanes& lanes) { return load<Pack>(lanes.data() + at); };
  const Pack gap = own(gap_);
  const Pack minimum = own(baseline_);
  const Pack target = own(target_);
  const Pack tolerance = own(tolerance_);
  const Pack live = own(*motion_->live);
  const Pack lastAbove = own(lastAboveTarget_);
  const auto endless = splat<Pack>(kInfinity);
  const auto before = splat<Pack>(static_cast<double>(examinedBefore_));
  store(&lastAboveTarget_[at], gap > target ? endless : (lastAbove == endless ? before : lastAbove));

  // As bounds on f itself. The margins cover the rounding of f - f*.
  const Pack least = ((gap > target) & (target > tolerance)) ? target : tolerance;
  const Pack most = gap > target ? splat<Pack>(std::numeric_limits<double>::max()) : target;
  const auto margin = [=](Pack bound) {
    return 0x1p-50 * magnitude(minimum) + 0x1p-50 * (minimum == Pack{} ? Pack{} : magnitude(bound));
  };
  const auto [offset, span] =
      formula::windowAround(value, minimum + (least + margin(least)), minimum + (most - margin(most)));
  store(&(*motion_->windowOffset)[at], offset);
  store(&(*motion_->windowSpan)[at],
        live == Pack{} ? Pack{formula::kEndlessSpan, formula::kEndlessSpan} : span);
  return anyOf(bitsOf(live) & ~bitCast<PackBits>(gap + zeroIfFinite(gap) > tolerance));
}

HDLAB_INLINE bool Batch::anyStateNotFinite(Stretch lanes) {
  PackBits found{};
  const auto rule = [&](Pack v, Pack live) { found |= bitsOf(zeroIfFinite(v)) & bitsOf(live); };
  for (const auto [block, terms, mustBeFinite] : motion_->state) {
    if (mustBeFinite && lanes.count == shape_.width)
      forEach({shape_.width, terms}, rule, *block, shape_.spread(*motion_->live));
    for (int term = 0; mustBeFinite && lanes.count < shape_.width && term < terms; ++term)
      forEach({lanes.count, 1}, rule, read(*block, term * shape_.width + lanes.first),
              read(*motion_->live, lanes.first));
  }
  return anyOf(found);
}

bool Batch::isStateFinite(int lane) const {
  return std::ranges::all_of(motion_->state, [&](const Motion::Part& part) {
    return !part.mustBeFinite || Shape{shape_.width, part.terms}.lane(*part.block, lane).allFinite();
  });
}

void Batch::endIfFailed(int lane) {
  std::string failure = motion_->takeFailure(lane);
  if (isRunning(lane) && !failure.empty()) end(lane, outcomeNow(lane, Status::kFailed, std::move(failure)));
}

void Batch::judge(int lane) {
  if (gap_[lane] <= tolerance_[lane]) {
    if (gap_[lane] < -1e-9 * std::max(1.0, std::abs(baseline_[lane]))) {
      return end(lane, outcomeNow(lane, Status::kFailed,
                                  "The stated minimum is wrong or rounded: the lowest f seen is " +
                                      numberText(motion_->value()[lane])));
    }
    if (!std::exchange(energyIsFresh_, true)) motion_->storedEnergy(energy_);
    if (gap(lane) + energy_[lane] <= tolerance_[lane]) {
      Hit& hit = hits_[lane];
      hit = {step_, hit.step == examinedBefore_ ? hit.inARow + 1 : 1,
             std::make_shared<Outcome>(outcomeNow(lane, Status::kConverged))};
      if (hit.inARow >= patience_[lane]) return end(lane, *hit.outcome);
    }
  }
  if (step_ == lastStep_) end(lane, outcomeNow(lane, Status::kCompleted));
}

// Leaving a domain is a failure; anything else that is not finite has overflowed. But 0/0 just after the
// stopping test held, as in conjugate gradients, only shows that the run had converged.
void Batch::endNotFinite(int lane, const DomainFaults& kineticFaults) {
  const bool hasNaN = std::ranges::any_of(motion_->state, [&](const Motion::Part& part) {
    return part.mustBeFinite && Shape{shape_.width, part.terms}.lane(*part.block, lane).hasNaN();
  });
  if (hasNaN && step_ > 0 && hits_[lane].step == step_ - 1) return end(lane, *hits_[lane].outcome);

  const auto endWith = [&](const std::string& subject, const std::string& fault) {
    if (fault.empty()) return end(lane, outcomeNow(lane, Status::kDiverged));
    if (formula::isOverflow(fault))
      return end(lane, outcomeNow(lane, Status::kDiverged, "In the " + subject + ", " + fault));
    end(lane, outcomeNow(lane, Status::kFailed, "The " + subject + " left its domain: it " + fault + "."));
  };
  if (kineticFaults.contains(lane)) return endWith("kinetic energy k", kineticFaults.at(lane));
  const bool isPointFinite = shape_.lane(motion_->x(), lane).allFinite();
  const bool isValueFinite = std::isfinite(motion_->value()[lane]);
  if (isPointFinite && motion_->hasLeftSet(lane))
    return end(lane, outcomeNow(lane, Status::kFailed,
                                "The iterate left the set that the penalty allows. To stay in it, end the "
                                "step with x = prox(x, eps)."));
  const Block* point = isPointFinite ? &motion_->x() : motion_->trialPoint();
  const bool explicable = objective_.tape != nullptr && !isValueFinite && point != nullptr &&
                          shape_.lane(*point, lane).allFinite();
  endWith("function f", explicable ? objective_.tape->whyNotFinite(*point, lane) : "");
  // The run ends where it left the domain, also if that was a point that it only looked ahead to.
  if (!isPointFinite && outcomes_[lane].status == Status::kFailed)
    outcomes_[lane].x = shape_.lane(*point, lane);
}

Outcome Batch::outcomeNow(int lane, Status status, std::string reason) {
  const bool sound = status == Status::kCompleted || status == Status::kConverged;
  const bool reachedTarget = sound && !std::isnan(objective_.minimum[lane]) && lastAboveTarget_[lane] < step_;
  const Outcome& known = outcomes_[lane];
  return {.status = status,
          .steps = step_,
          .f = motion_->value()[lane],
          .gap = sound ? gap(lane) : kInfinity,
          .stepsToTarget = reachedTarget ? examinationAfter(static_cast<int>(lastAboveTarget_[lane])) : kNaN,
          .gradients = motion_->gradientCount(lane, step_),
          .values = motion_->valueCount(lane, step_),
          .x = position(lane),
          .reason = std::move(reason),
          .startGap = step_ == 0 ? gap(lane) : known.startGap,
          .minimum = known.minimum,
          .floor = known.floor};
}

void Batch::end(int lane, Outcome outcome) {
  outcomes_[lane] = std::move(outcome);
  motion_->retire(lane);
  shape_.set(*motion_->windowSpan, lane, formula::kEndlessSpan);
  // The last run to end keeps its state, for views of a lone run.
  if (--liveCount_ == 0) return;
  // NaN costs no more than a number, and sets off none of the slow paths for extreme values.
  for (const Motion::Part& part : motion_->state)
    Shape{shape_.width, part.terms}.lane(*part.block, lane) = kNaN;
}

void Batch::adopt(std::span<const Origin> origins) {
  const std::vector<Motion::Part> parts = motion_->wholeRuns();
  std::vector<Motion::Part> theirs;
  for (int lane = 0; lane < shape_.width; ++lane) {
    const auto [from, other] = origins[lane];
    if (lane == 0 || from != origins[lane - 1].batch) theirs = from->motion_->wholeRuns();
    for (std::size_t at = 0; at < parts.size(); ++at) {
      for (int term = 0; term < parts[at].terms; ++term)
        setTerm(shape_, parts[at], term, lane, (*theirs[at].block)[term * from->shape_.width + other]);
    }
    shape_.set(gap_, lane, from->gap_[other]);
    shape_.set(lastAboveTarget_, lane, from->lastAboveTarget_[other]);
    hits_[lane] = from->hits_[other];
  }
  const Batch& any = *origins[0].batch;
  step_ = any.step_;
  examined_ = any.examined_;
  nextExamined_ = any.nextExamined_;
  motion_->skip(step_);
}

}  // namespace hdlab
