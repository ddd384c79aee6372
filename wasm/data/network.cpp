#include "data/network.hpp"

#include "math/elementwise.hpp"
#include "math/trigonometry.hpp"

namespace hdlab::network {
namespace {

// A layer of 128 units then stays in the nearest cache.
constexpr int kMostChunkRows = 32;

int dividedUp(int count, int by) { return (count + by - 1) / by; }
int inTiles(int count) { return kTileRows * dividedUp(count, kTileRows); }

// sums[k] += Σᵢ weights[i · count + k] · rows[i], for k below `count`.
[[gnu::noinline]] void combine(Rows rows, const double* weights, int count, double* sums) {
  int k = 0;
  for (; k + 1 < count; k += 2) accumulate<2>(rows, weights + k, count, sums + k * rows.length);
  if (k < count) accumulate<1>(rows, weights + k, count, sums + k * rows.length);
}

// products[i · count + k] = ⟨rows[i], vectors[k]⟩
[[gnu::noinline]] void correlate(Rows rows, const double* vectors, int count, double* products) {
  int k = 0;
  for (; k + 1 < count; k += 2) multiply<2>(rows, vectors + k * rows.length, products + k, count);
  if (k < count) multiply<1>(rows, vectors + k * rows.length, products + k, count);
}

[[gnu::flatten, gnu::noinline]] void activate(Activation activation, Block& values, int size) {
  if (activation == Activation::kTanh)
    return transform(values.data(), values.data(), size, [](auto v, int) { return hyperbolicTangent(v); });
  forEach({1, size}, [](Pack& v) { v = atLeast(v, 0); }, updated(values));
}

// Multiplies by the activation's slope, which its output a gives.
void passBack(Activation activation, const Block& outputs, Block& slopes, int size) {
  if (activation == Activation::kRelu)
    return forEach({1, size}, [](Pack& s, Pack a) { s = a > 0 ? s : Pack{}; }, updated(slopes), outputs);
  const auto one = splat<Pack>(constant<1.0>);
  forEach({1, size}, [=](Pack& s, Pack a) { s *= one - a * a; }, updated(slopes), outputs);
}

}  // namespace

Network::Units::Units(int count, int chunk) : chunk(chunk), values(Block::Zero(inTiles(count) * chunk)) {
  for (int at = 0; at < values.size(); at += chunk) starts.push_back(&values[at]);
}

[[gnu::cold]] Network::Network(const Architecture& architecture, int rows)
    : activation_(architecture.activation),
      chunk_(2 * dividedUp(rows, 2 * dividedUp(rows, kMostChunkRows))),
      gradient_(architecture.dimension()),
      ones_(Point::Ones(chunk_)) {
  units_.emplace_back(architecture.inputs(), chunk_);
  int most = 0;
  for (const Layer layer : architecture.layers) {
    stages_.push_back({layer, Point::Zero(inTiles(layer.rows) * layer.columns),
                       Point::Zero(inTiles(layer.columns) * layer.rows), Point(layer.rows)});
    units_.emplace_back(layer.rows, chunk_);
    slopes_.emplace_back(layer.rows, chunk_);
    most = std::max(most, inTiles(layer.rows) * (layer.columns + 1));
  }
  part_.resize(most);
}

void Network::load(const double* x, int step) {
  for (auto& [layer, weights, transposed, biases] : stages_) {
    const auto [first, rows, columns] = layer;
    for (int k = 0; k < rows; ++k) {
      for (int j = 0; j < columns; ++j)
        transposed[j * rows + k] = weights[k * columns + j] = x[(first + k * columns + j) * step];
      biases[k] = x[(layer.firstBias() + k) * step];
    }
  }
  gradient_.setZero();
}

const double* Network::forward() {
  for (std::size_t index = 0; index < stages_.size(); ++index) {
    const Stage& stage = stages_[index];
    Block& sums = units_[index + 1].values;
    for (int k = 0; k < stage.layer.rows; ++k) {
      forEach(
          {1, chunk_}, [bias = splat<Pack>(stage.biases[k])](Pack& sum) { sum = bias; },
          written(sums, k * chunk_));
    }
    combine(units_[index].rows(), stage.transposed.data(), stage.layer.rows, sums.data());
    if (index + 1 < stages_.size()) activate(activation_, sums, stage.layer.rows * chunk_);
  }
  return units_.back().values.data();
}

void Network::backward() {
  for (std::size_t index = stages_.size() - 1; index > 0; --index) {
    addGradient(index);
    const Stage& stage = stages_[index];
    Block& earlier = slopes_[index - 1].values;
    earlier.setZero();
    combine(slopes_[index].rows(), stage.weights.data(), stage.layer.columns, earlier.data());
    passBack(activation_, units_[index].values, earlier, stage.layer.columns * chunk_);
  }
  addGradient(0);
}

void Network::addGradient(std::size_t index) {
  const Layer layer = stages_[index].layer;
  const Rows slopes = slopes_[index].rows();
  correlate(slopes, units_[index].values.data(), layer.columns, part_.data());
  correlate(slopes, ones_.data(), 1, &part_[layer.rows * layer.columns]);
  forEach(
      {1, layer.end() - layer.first}, [](Pack& sum, Pack part) { sum += part; },
      updated(gradient_, layer.first), part_);
}

int Network::labelOf(int row) const {
  const double* outputs = &units_.back().values[row];
  const int count = stages_.back().layer.rows;
  if (count == 1) return outputs[0] > 0 ? 1 : 0;
  int best = 0;
  for (int k = 1; k < count; ++k) best = outputs[k * chunk_] > outputs[best * chunk_] ? k : best;
  return best;
}

}  // namespace hdlab::network
