#include "catalog/kinetic/norms.hpp"

#include "catalog/objective/objective.hpp"
#include "math/elementwise.hpp"
#include "math/singular_rows.hpp"

namespace hdlab::kinetic {
namespace {

// √(p² + s²) - s and its slope, without overflow, underflow or cancellation.
HDLAB_INLINE void smoothedSize(Pack& value, Pack& slope, Pack p, Pack s) {
  const Pack longer = magnitude(p) < s ? s : magnitude(p);
  const Pack a = p / longer;
  const Pack b = s / longer;
  const Pack root = squareRoot(a * a + b * b);
  slope = a / root;
  value = p * (a / (root + b));
}

class Absolute final : public Function {
 public:
  explicit Absolute(const Settings& own)
      : shape_(own.shape()), smoothing_(own.lanes("smoothing")), terms_(shape_.block()) {}

  void evaluate(const Block& p, Block& gradient, Lanes* value) override {
    const auto rule = [](Pack& term, Pack& slope, Pack p, Pack s) { smoothedSize(term, slope, p, s); };
    forEach(shape_, rule, written(terms_), written(gradient), p, shape_.spread(smoothing_));
    if (value != nullptr) sumCoordinates(shape_, terms_, *value);
  }

 private:
  Shape shape_;
  Lanes smoothing_;
  Block terms_;
};

// Each layer's weights and its biases, or else all the coordinates as one row.
std::vector<Layer> matricesOf(const Settings& objective) {
  const auto layers = objective.entryIn(objectives()).layers;
  if (layers == nullptr) return {{0, 1, objective.shape().dimension}};
  std::vector<Layer> matrices;
  for (const Layer layer : layers(objective)) {
    matrices.push_back(layer);
    matrices.push_back({layer.firstBias(), 1, layer.rows});
  }
  return matrices;
}

// ∇k = Σᵢ σᵢ/√(σᵢ² + s²) uᵢvᵢᵀ for each matrix.
class Nuclear final : public Function {
 public:
  Nuclear(const Settings& own, const Settings& objective)
      : shape_(own.shape()), smoothing_(own.lanes("smoothing")) {
    for (const auto [first, rows, columns] : matricesOf(objective))
      parts_.push_back({first, SingularRows(rows, columns), Point(std::min(rows, columns))});
  }

  void evaluate(const Block& p, Block& gradient, Lanes* value) override {
    const int width = shape_.width;
    for (int lane = 0; lane < width; ++lane) {
      double energy = 0;
      for (auto& [first, factors, slopes] : parts_) {
        const Point& sizes = factors.decompose(&p[first * width + lane], width);
        for (int i = 0; i < sizes.size(); ++i) {
          Pack term;
          Pack slope;
          smoothedSize(term, slope, splat<Pack>(sizes[i]), splat<Pack>(smoothing_[lane]));
          energy += term[0];
          slopes[i] = slope[0];
        }
        factors.compose(slopes, &gradient[first * width + lane], width);
      }
      if (value != nullptr) shape_.set(*value, lane, energy);
    }
  }

 private:
  struct Part {
    int first;
    SingularRows factors;
    Point slopes;
  };

  Shape shape_;
  Lanes smoothing_;
  std::vector<Part> parts_;
};

}  // namespace

std::unique_ptr<Function> makeAbsolute(const Settings& own, const Settings& /*objective*/) {
  return std::make_unique<Absolute>(own);
}

std::unique_ptr<Function> makeNuclear(const Settings& own, const Settings& objective) {
  return std::make_unique<Nuclear>(own, objective);
}

double costOfNuclear(const Settings& objective) {
  double cost = 0;
  for (const auto [first, rows, columns] : matricesOf(objective))
    cost += 100 + 6.0 * rows * columns * std::min(rows, columns);
  return cost / objective.shape().dimension;
}

}  // namespace hdlab::kinetic
