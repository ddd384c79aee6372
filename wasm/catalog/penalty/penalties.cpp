#include <array>
#include <cmath>

#include "catalog/penalty/penalty.hpp"
#include "schema/refusal.hpp"

namespace hdlab {
namespace {

// Each entry, moved towards 0 by up to `amount`.
Point shrunk(Point v, double amount) {
  for (double& entry : v) entry = std::abs(entry) <= amount ? 0 : entry - std::copysign(amount, entry);
  return v;
}

// The nearest point with entries of at least 0 that sum to `total`: max(vᵢ - τ, 0). Measured from the
// greatest entry, so that large ones do not round the total away.
Point ontoSimplex(const Point& v, double total) {
  if (!v.allFinite()) return Point::Constant(v.size(), kNaN);
  const Point below = v - v.maxCoeff();
  std::vector<double> sorted(below.begin(), below.end());
  std::ranges::sort(sorted, std::greater());
  double sum = 0;
  double level = -kInfinity;
  for (int count = 1; const double entry : sorted) {
    if (entry <= level) break;
    sum += entry;
    level = (sum - total) / count++;
  }
  return (below - level).max(0);
}

// The first entry at which `scores` is least gets `value`, and the others 0.
Point cornerAt(const Point& scores, const auto& value) {
  if (scores.hasNaN()) return Point::Constant(scores.size(), kNaN);
  Point corner = Point::Zero(scores.size());
  const auto at = std::min_element(scores.begin(), scores.end()) - scores.begin();
  corner[at] = value(at);
  return corner;
}

class AbsoluteSum final : public Penalty {
 public:
  explicit AbsoluteSum(const Settings& own) : weight_(own.shared("weight")), count_(own.shape().dimension) {
    const Settings objective = own.root().child("objective");
    if (objective.has("intercept") && objective.flag("intercept")) --count_;
  }

  double value(const Point& x) const override {
    return count_ == 0 ? 0 : weight_ * sumOf(x.head(count_).abs());
  }
  Point prox(const Point& v, double s) const override {
    Point y = v;
    y.head(count_) = shrunk(v.head(count_), s * weight_);
    return y;
  }

 private:
  double weight_;
  int count_;  // of the coordinates that it covers
};

class Set : public Penalty {
 public:
  explicit Set(double diameter) : diameter_(diameter) {}

  double value(const Point& x) const final {
    return lengthOf(x - prox(x, 0)) > 1e-9 * diameter_ ? kInfinity : 0;
  }

 private:
  double diameter_;
};

class Box final : public Set {
 public:
  explicit Box(const Settings& own)
      : Set((own.shared("high") - own.shared("low")) * std::sqrt(own.shape().dimension)),
        low_(own.shared("low")),
        high_(own.shared("high")) {}

  Point prox(const Point& v, double /*s*/) const override {
    return v.unaryExpr([&](double entry) { return std::clamp(entry, low_, high_); });
  }
  Point vertex(const Point& g) const override {
    return g.unaryExpr([&](double slope) { return slope < 0 ? high_ : slope >= 0 ? low_ : kNaN; });
  }

 private:
  double low_, high_;
};

class Ball final : public Set {
 public:
  explicit Ball(const Settings& own) : Set(2 * own.shared("radius")), radius_(own.shared("radius")) {}

  Point prox(const Point& v, double /*s*/) const override {
    const double length = lengthOf(v);
    return length <= radius_ ? v : Point(v / length * radius_);
  }
  Point vertex(const Point& g) const override {
    const double length = lengthOf(g);
    return length == 0 ? cornerAt(g, [&](auto) { return -radius_; }) : Point(g / length * -radius_);
  }

 private:
  double radius_;
};

class AbsoluteBall final : public Set {
 public:
  explicit AbsoluteBall(const Settings& own) : Set(2 * own.shared("radius")), radius_(own.shared("radius")) {}

  Point prox(const Point& v, double /*s*/) const override {
    if (sumOf(v.abs()) <= radius_) return v;
    const Point sizes = ontoSimplex(v.abs(), radius_);
    return (v < 0).select(0 - sizes, sizes);
  }
  Point vertex(const Point& g) const override {
    return cornerAt(-g.abs(), [&](auto at) { return g[at] < 0 ? radius_ : -radius_; });
  }

 private:
  double radius_;
};

class Simplex final : public Set {
 public:
  explicit Simplex(const Settings& /*own*/) : Set(std::sqrt(2)) {}

  Point prox(const Point& v, double /*s*/) const override { return ontoSimplex(v, 1); }
  Point vertex(const Point& g) const override {
    return cornerAt(g, [](auto) { return 1; });
  }
};

template <class Kind>
std::unique_ptr<Penalty> make(const Settings& own) {
  return std::make_unique<Kind>(own);
}

constexpr Parameter kWeight{.name = "weight",
                            .label = "Weight",
                            .symbol = "w",
                            .help = "A larger weight sets more coordinates to 0.",
                            .range = from(0),
                            .initial = 0.1,
                            .slider = {1e-4, 10, true}};
constexpr Parameter kRadius{.name = "radius",
                            .label = "Radius",
                            .symbol = "r",
                            .help = "The radius of the ball.",
                            .range = above(0),
                            .initial = 1,
                            .slider = {0.01, 100, true}};
constexpr std::array kBounds{Parameter{.name = "low",
                                       .label = "Lower bound",
                                       .symbol = "a",
                                       .help = "The least value of each coordinate.",
                                       .initial = -1,
                                       .slider = {-5, 5}},
                             Parameter{.name = "high",
                                       .label = "Upper bound",
                                       .symbol = "b",
                                       .help = "The greatest value of each coordinate.",
                                       .initial = 1,
                                       .slider = {-5, 5}}};

constexpr std::array kAll{
    PenaltyEntry{.kind = {.name = "none", .title = "None", .help = "The function alone is minimized."}},
    PenaltyEntry{.kind = {.name = "l1",
                          .title = "ℓ₁ penalty",
                          .help = "Favours points with few non-zero coordinates, as the lasso does. A "
                                  "regression's intercept is left out.",
                          .tex = R"(h(x) = w \|x\|_1)",
                          .parameters = {&kWeight, 1}},
                 .make = make<AbsoluteSum>},
    PenaltyEntry{.kind = {.name = "box",
                          .title = "Box",
                          .help = "Keeps each coordinate between two bounds.",
                          .tex = R"(a \le x_i \le b)",
                          .parameters = kBounds},
                 .make = make<Box>,
                 .isSet = true,
                 .check =
                     [](const Settings& own) {
                       if (own.shared("low") >= own.shared("high"))
                         throw Refusal("penalty.high", "must be above the lower bound.");
                     }},
    PenaltyEntry{.kind = {.name = "ball",
                          .title = "Ball",
                          .help = "Keeps the point within a distance of the origin.",
                          .tex = R"(\|x\|_2 \le r)",
                          .parameters = {&kRadius, 1}},
                 .make = make<Ball>,
                 .isSet = true},
    PenaltyEntry{.kind = {.name = "l1-ball",
                          .title = "ℓ₁ ball",
                          .help = "Bounds the sum of the coordinates' sizes.",
                          .tex = R"(\|x\|_1 \le r)",
                          .parameters = {&kRadius, 1}},
                 .make = make<AbsoluteBall>,
                 .isSet = true},
    PenaltyEntry{.kind = {.name = "simplex",
                          .title = "Simplex",
                          .help = "The coordinates are probabilities: none is negative, and they sum to 1.",
                          .tex = R"(x_i \ge 0, \quad \textstyle\sum_i x_i = 1)"},
                 .make = make<Simplex>,
                 .isSet = true}};

}  // namespace

std::span<const PenaltyEntry> penalties() { return kAll; }

const PenaltyEntry& penaltyEntryOf(const Settings& settings) {
  const Settings document = settings.root();
  return document.has("penalty") ? document.child("penalty").entryIn(penalties()) : kAll[0];
}

std::unique_ptr<Penalty> penaltyOf(const Settings& settings) {
  return hasPenalty(settings) ? penaltyEntryOf(settings).make(settings.root().child("penalty")) : nullptr;
}

}  // namespace hdlab
