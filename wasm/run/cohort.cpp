#include "run/cohort.hpp"

#include <bit>
#include <numeric>

#include "catalog/method/rule_motion.hpp"
#include "run/plan.hpp"

namespace hdlab {
namespace {

constexpr int kMostBlocks = 32;
constexpr int kMostNumbers = 1 << 20;
// State that stays in registers needs no room in the cache, and a wider block is set up less often.
constexpr int kWidestInRegisters = 512;
// Most runs that diverge do so early.
constexpr int kFirstStretch = 16;
// Later ones are this long, or an eighth of the steps so far.
constexpr int kStretch = 64;
// So many idle numbers cost less than another, narrow block.
constexpr int kMostPadding = 48;

bool canMove(const Settings& method) { return method.entryIn(methods()).make == nullptr; }

int widestOf(const Experiment& experiment, int index) {
  const Settings method = experiment.settings(1).element("methods", index);
  const bool staysInRegisters = canMove(method) &&
                                numbersPerRun(experiment, index) <= kMostNumbers / kWidestInRegisters &&
                                ruleProgramOf(method, optionsFor(method))->step->staysInRegisters;
  return staysInRegisters ? kWidestInRegisters : widestBlock(experiment, index);
}

}  // namespace

int Cohort::capacity(const Experiment& experiment, int method) {
  const int widest = widestOf(experiment, method);
  if (widest == 1 || !canMove(experiment.settings(1).element("methods", method))) return widest;
  return widest * std::clamp(kMostNumbers / numbersPerRun(experiment, method) / widest, 1, kMostBlocks);
}

Cohort::Cohort(Experiment experiment, int method, std::vector<int> replicates,
               std::vector<Variation> variations)
    : experiment_(std::move(experiment)),
      method_(method),
      replicates_(std::move(replicates)),
      variations_(std::move(variations)),
      widest_(widestOf(experiment_, method)),
      workPerStep_(experiment_.dimension() * workPerCoordinateStep(experiment_, method)),
      outcomes_(replicates_.size()) {
  // Runs that meet the same draws come side by side, and share them.
  const auto seeds = std::ranges::find(variations_, experiment_.field("seed"), &Variation::field);
  std::vector<int> runs(replicates_.size());
  std::iota(runs.begin(), runs.end(), 0);
  std::ranges::sort(runs, {}, [&](int run) {
    return std::tuple(seeds == variations_.end() ? 0 : seeds->values[run], replicates_[run], run);
  });
  members_ = membersFor(runs);
}

std::vector<Cohort::Member> Cohort::membersFor(std::span<const int> runs) const {
  std::vector<Member> members;
  while (!runs.empty()) {
    const std::size_t left = std::min<std::size_t>(runs.size(), widest_);
    const bool pads =
        (std::bit_ceil(left) - left) * experiment_.dimension() <= kMostPadding && workPerStep_ < kMostPadding;
    const std::size_t taken = pads ? left : std::bit_floor(left);
    std::vector<int>& own = members.emplace_back().runs;
    own.assign(runs.begin(), runs.begin() + static_cast<std::ptrdiff_t>(taken));
    own.resize(std::bit_ceil(taken), runs[taken - 1]);
    runs = runs.subspan(taken);
  }
  return members;
}

void Cohort::open(Member& member) const {
  std::vector<int> replicates;
  replicates.reserve(member.runs.size());
  for (const int run : member.runs) replicates.push_back(replicates_[run]);
  std::vector<Variation> variations;
  for (const auto& [field, values] : variations_) {
    std::vector<double>& own = variations.emplace_back(field).values;
    for (const int run : member.runs) own.push_back(values[run]);
  }
  member.batch = std::make_unique<Batch>(experiment_, method_, replicates, variations);
}

bool Cohort::advance(int until, double& work, const Observer* observer) {
  while (!members_.empty() && work > 0) {
    const int longest = std::max(1, step_ / 8 / kStretch) * kStretch;
    const int end = std::min(until, step_ + std::clamp(step_, kFirstStretch, longest));
    Member& member = members_[next_];
    const auto look = [&] {
      if (observer != nullptr && member.batch->stepsTaken() >= observer->from)
        observer->look(*member.batch, member.runs);
    };
    if (!member.batch) {
      open(member);
      work -= workOfSetUp(workPerStep_ * static_cast<double>(member.runs.size()));
      look();
    }
    Batch& batch = *member.batch;
    const double workOfStep = workPerStep_ * batch.lanesStepped();
    while (batch.stepsTaken() < end && !batch.finished() && work > 0) {
      const int from = batch.stepsTaken();
      const int unwatched = observer == nullptr ? end : std::max(observer->from, from + 1);
      batch.advance(
          static_cast<int>(std::min<double>({1.0 * end, 1.0 * unwatched, from + 1 + work / workOfStep})));
      work -= workOfStep * (batch.stepsTaken() - from);
      look();
    }
    if ((batch.stepsTaken() < end && !batch.finished()) || ++next_ < members_.size()) continue;
    next_ = 0;
    step_ = end;
    const auto isDone = [&](const Member& each) { return step_ == until || each.batch->finished(); };
    for (const Member& each : members_) {
      if (isDone(each)) collect(each);
    }
    std::erase_if(members_, isDone);
    repackIfWorthwhile(until, work);
  }
  return members_.empty();
}

void Cohort::collect(const Member& member) {
  for (int lane = 0; lane < std::ssize(member.runs); ++lane) {
    Outcome& outcome = outcomes_[member.runs[lane]];
    if (member.batch->isRunning(lane) || outcome.status != Status::kRunning) continue;
    outcome = member.batch->takeOutcome(lane);
    ++ended_;
  }
}

void Cohort::repackIfWorthwhile(int until, double& work) {
  int stepped = 0;
  int live = 0;
  for (const Member& member : members_) {
    stepped += member.batch->lanesStepped();
    live += member.batch->liveCount();
  }
  if (live * 8 >= stepped * 7 || !canMove(experiment_.settings(1).element("methods", method_))) return;

  std::vector<int> runs;
  std::vector<Batch::Origin> origins(outcomes_.size());
  for (const Member& member : members_) {
    for (int lane = 0; lane < std::ssize(member.runs); ++lane) {
      const int run = member.runs[lane];
      if (!member.batch->isRunning(lane) || origins[run].batch != nullptr) continue;
      runs.push_back(run);
      origins[run] = {member.batch.get(), lane};
    }
  }
  std::vector<Member> packed = membersFor(runs);
  // The steps to come may be about as many as those so far, whose draws a new block must pass over.
  double gain = workPerStep_ * stepped * std::min(until - step_, std::max(step_, 8 * kStretch));
  const double saved = gain / stepped;
  double cost = experiment_.replicates() > 1 ? workPerStep_ * live * step_ / 3 : 0;
  for (const Member& member : packed) {
    gain -= saved * static_cast<double>(member.runs.size());
    cost += workOfSetUp(workPerStep_ * static_cast<double>(member.runs.size()));
  }
  if (gain < 2 * cost) return;

  for (Member& member : packed) {
    open(member);
    std::vector<Batch::Origin> own;
    own.reserve(member.runs.size());
    for (const int run : member.runs) own.push_back(origins[run]);
    member.batch->adopt(own);
  }
  for (const Member& member : members_) collect(member);
  members_ = std::move(packed);
  work -= cost;
}

double Cohort::progress() const {
  const int step = members_.size() == 1 && members_[0].batch ? members_[0].batch->stepsTaken() : step_;
  const double ended = static_cast<double>(ended_) / static_cast<double>(outcomes_.size());
  return ended + (1 - ended) * step / (experiment_.steps() + 1.0);
}

}  // namespace hdlab
