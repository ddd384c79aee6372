#include "search/convex_search.hpp"

#include <cmath>

#include "math/bracket.hpp"

namespace hdlab {
namespace {

constexpr int kMostRounds = 60;
constexpr double kFarthest = 1e100;
// A share of the whole fall in f that no longer counts, as a minimum of 0 can be approached for ever.
constexpr double kNegligible = 1e-32;

InverseHessian memoryFor(int dimension) {
  const Shape shape{1, dimension};
  return {shape, shape.lanes(std::clamp(std::min(2 * dimension + 8, 200'000 / dimension), 8, 400))};
}

// Entries between -1 and 1 in no pattern, which differ from turn to turn.
Point jitter(Eigen::Index size, int turn) {
  Point u(size);
  for (Eigen::Index i = 0; i < size; ++i) {
    const double phase = 0.6180339887 * static_cast<double>((i + 1) * (i + 2 + 7 * turn)) + 0.37 * turn;
    u[i] = 2 * (phase - std::floor(phase)) - 1;
  }
  return u;
}

double distance(const Point& a, const Point& b) { return lengthOf(along(a, -1, b)); }

}  // namespace

ConvexSearch::ConvexSearch(std::shared_ptr<Function> f, Proximable h, const Point& start, int budget)
    : f_(std::move(f)),
      h_(std::move(h)),
      memory_(memoryFor(static_cast<int>(start.size()))),
      multiplier_(Point::Zero(start.size())),
      budget_(budget) {
  here_ = start_ = wholeAt(start);
  if (const double slope = lengthOf(start_.gradient); slope > 0) mu_ = 0.1 * (1 + lengthOf(start)) / slope;
  beginRound();
}

// What a round minimizes.
Sample ConvexSearch::smoothAt(const Point& x) {
  ++evaluations_;
  Sample sample = sampleOf(*f_, x);
  if (!h_.prox) return sample;
  const Point v = along(x, mu_, multiplier_);
  const Point y = h_.prox(v, mu_);
  const Point pull = scaled(1 / mu_, along(v, -1, y));
  sample.value += h_.value(y) + mu_ * (dot(pull, pull) - dot(multiplier_, multiplier_)) / 2;
  sample.gradient = along(sample.gradient, 1, pull);
  return sample;
}

// f + h at the nearest point of the set, with the gradient of f alone.
Sample ConvexSearch::wholeAt(const Point& x) {
  Sample sample = sampleOf(*f_, h_.prox ? h_.prox(x, 0) : x);
  if (h_.prox) sample.value += h_.value(sample.x);
  return sample;
}

void ConvexSearch::beginRound() {
  here_ = smoothAt(here_.x);
  lowest_ = gentlest_ = kInfinity;
  idleSteps_ = 0;
}

std::optional<ConvexMinimum> ConvexSearch::advance() {
  if (evaluations_ > budget_ || !std::isfinite(here_.value) || !(lengthOf(here_.x) < kFarthest))
    return ConvexMinimum{};
  if (descend() || (h_.prox && moveMultiplier())) return {};
  return judge();
}

double ConvexSearch::progress() const {
  const double digits = -logOf(gentlest_ / lengthOf(start_.gradient)) / 40;
  return std::fmin(0.99, std::fmax(1.0 * evaluations_ / budget_, h_.prox ? rounds_ / 20.0 : digits));
}

// False once neither the value nor the gradient gets any smaller.
bool ConvexSearch::descend() {
  const double slope = lengthOf(here_.gradient);
  const double fall = std::abs(start_.value - here_.value);
  const bool gains = here_.value < lowest_ - 1e-15 * std::abs(here_.value) - kNegligible * fall ||
                     (slope < gentlest_ / 2 && slope > kNegligible * lengthOf(start_.gradient));
  if (gains) {
    lowest_ = std::min(lowest_, here_.value);
    gentlest_ = std::min(gentlest_, slope);
  }
  idleSteps_ = gains ? 0 : idleSteps_ + 1;
  if (slope == 0 || idleSteps_ > std::min<Eigen::Index>(20 + here_.x.size(), 100)) return false;

  Point step = scaled(memory_.isEmpty(0) ? -mu_ : -1, here_.gradient);
  memory_.multiply(step);
  Sample next = searchLine(step);
  const Point move = along(next.x, -1, here_.x);
  if (lengthOf(move) == 0) {
    if (memory_.isEmpty(0)) return false;
    memory_.forget(0);
    return true;
  }
  memory_.remember(move, along(next.gradient, -1, here_.gradient));
  here_ = std::move(next);
  // A move of a few units in the last place is rounding.
  if (lengthOf(move) < 1e-15 * lengthOf(here_.x)) idleSteps_ += 10;
  return true;
}

// Close to where the slope along the step is 0, by secants where they fall inside the bracket.
Sample ConvexSearch::searchLine(const Point& step) {
  const Point u = unit(step);
  const double first = dot(here_.gradient, u);
  const double ceiling = here_.value + 1e-10 * (std::abs(here_.value) + std::abs(start_.value));
  Sample best = here_;
  Bracket bracket;
  double lowSlope = first;
  for (int trials = 0; first < 0 && trials < 60; ++trials) {
    const double t = bracket.trial;
    const double low = bracket.low;
    Sample trial = smoothAt(along(here_.x, t, step));
    const double slope = trial.value <= ceiling ? dot(trial.gradient, u) : kNaN;
    const bool isClose = std::abs(slope) <= -(trials == 0 ? 1e-3 : 0.1) * first;
    if (isClose || slope < 0) best = std::move(trial);
    if (isClose || !(lengthOf(best.x) < kFarthest)) break;
    bracket.narrow(slope < 0);
    if (bracket.isClosed(1e-9) || bracket.high * lengthOf(step) < 1e-17 * lengthOf(here_.x)) break;
    const double secant = low + (t - low) * lowSlope / (lowSlope - slope);
    if (trials % 3 != 2 && secant > bracket.low && secant < std::min(bracket.high, 1e3 * t))
      bracket.trial = secant;
    if (slope < 0) lowSlope = slope;
  }
  return best;
}

// False once x agrees with its y to rounding, and is that y.
bool ConvexSearch::moveMultiplier() {
  const Point v = along(here_.x, mu_, multiplier_);
  const Point y = h_.prox(v, mu_);
  const double miss = distance(here_.x, y);
  const bool isSlow = miss > lastMiss_ / 20;
  const double size = lengthOf(here_.x) + lengthOf(v);
  if (miss <= (isSlow ? 1e-13 : 1e-15) * size || ++rounds_ == kMostRounds) {
    here_.x = y;
    return false;
  }
  multiplier_ = scaled(1 / mu_, along(v, -1, y));
  lastMiss_ = miss;
  if (isSlow) {
    mu_ /= 10;
    memory_.forget(0);
  }
  beginRound();
  return true;
}

ConvexMinimum ConvexSearch::judge() {
  const Sample end = wholeAt(here_.x);
  const double size = lengthOf(end.x) + 1e-3 * distance(end.x, start_.x);
  if (!std::isfinite(end.value) || !isStationary(end, size > 0 ? size : 1)) return {};
  // Rounding shows as the scatter of f over the nearest doubles.
  double floor = 1e-14 * std::abs(end.value) + 100 * kNegligible * std::abs(start_.value - end.value);
  for (int turn = 0; turn < 12; ++turn) {
    const double scatter =
        std::abs(wholeAt(end.x + 1e-15 * end.x * jitter(end.x.size(), turn)).value - end.value);
    if (std::isfinite(scatter)) floor = std::max(floor, 4 * scatter);
  }
  return recedes(end, floor) ? ConvexMinimum{} : ConvexMinimum{end.value, floor, end.x};
}

// At a smooth minimum, what is left of the gradient is far less than a small nudge changes it by. Where a
// descent has stuck on a kink, the two are alike. A penalty takes up its part of the gradient in a short
// step.
bool ConvexSearch::isStationary(const Sample& end, double size) {
  constexpr double kNudge = 1e-6;
  const double slope = lengthOf(end.gradient);
  if (!std::isfinite(slope)) return false;
  const double s = 1e-4 * size / slope;
  const double left =
      h_.prox && std::isfinite(s) ? distance(end.x, h_.prox(along(end.x, -s, end.gradient), s)) / s : slope;
  double change = 0;
  for (int turn = 0; turn < 6; ++turn) {
    const Point nudged =
        along(end.x, (turn % 2 == 0 ? 1 : -1) * kNudge * size, unit(jitter(end.x.size(), turn / 2)));
    const double changed = distance(wholeAt(nudged).gradient, end.gradient);
    if (std::isfinite(changed)) change = std::max(change, changed);
  }
  return left <= 1e-4 * (change + kNudge * slope);
}

// Whether f goes on falling past the end, or has only faded away on the way there, as exp(-x) does.
bool ConvexSearch::recedes(const Sample& end, double floor) {
  const Point travel = along(end.x, -1, start_.x);
  for (const double t : {1e-3, 1.0}) {
    if (wholeAt(along(end.x, t, travel)).value < end.value - floor) return true;
  }
  const auto slopeAt = [&](double t) { return lengthOf(wholeAt(along(start_.x, t, travel)).gradient); };
  const double faded = 1e-100 * lengthOf(start_.gradient);
  if (h_.prox || !(slopeAt(2) < faded)) return false;
  Bracket edge;
  for (int trials = 0; trials < 80 && !edge.isClosed(1e-4); ++trials)
    edge.narrow(slopeAt(edge.trial) >= faded);
  return slopeAt(0.999 * edge.low) < 1e50 * faded;
}

}  // namespace hdlab
