// One run's fully connected network, on a chunk of rows at a time. Each unit's values over the chunk lie side
// by side, so packs run along the rows however narrow a layer is.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "math/block.hpp"
#include "math/layer.hpp"
#include "math/products.hpp"

namespace hdlab::network {

enum class Activation : std::uint8_t { kTanh, kRelu };
inline constexpr std::array<std::string_view, 2> kActivationNames{"tanh", "relu"};

struct Architecture {
  std::vector<Layer> layers;
  Activation activation;

  int inputs() const { return layers.front().columns; }
  int outputs() const { return layers.back().rows; }
  int dimension() const { return layers.back().end(); }
};

class Network {
 public:
  // For passes over `rows` rows in all.
  Network(const Architecture& architecture, int rows);

  int chunk() const { return chunk_; }

  // Takes the weights, which lie `step` apart, and sets the gradient to 0.
  void load(const double* x, int step = 1);
  void setInputs(int row, const double* features) {
    double* inputs = units_[0].values.data() + row;
    for (int j = 0, end = stages_[0].layer.columns; j < end; ++j) inputs[j * chunk_] = features[j];
  }
  // Output k for row r is at k · chunk() + r.
  const double* forward();
  // Where the loss's slopes in the outputs go, likewise.
  double* slopes() { return slopes_.back().values.data(); }
  // Adds this chunk's part of the gradient.
  void backward();
  const Point& gradient() const { return gradient_; }

  // The label that the last outputs give a row, from 0. A lone output gives 1 where it is above 0.
  int labelOf(int row) const;

 private:
  // Some units' values over the chunk. Zeros fill them up to whole tiles.
  struct Units {
    Units(int count, int chunk);
    Units(const Units&) = delete;
    Units(Units&&) = default;
    Units& operator=(const Units&) = delete;
    Units& operator=(Units&&) = default;
    ~Units() = default;

    Rows rows() const { return {starts.data(), static_cast<int>(starts.size()), chunk}; }

    int chunk;
    Block values;
    std::vector<const double*> starts;
  };
  struct Stage {
    Layer layer;
    Point weights, transposed, biases;  // filled up likewise
  };

  void addGradient(std::size_t index);

  Activation activation_;
  int chunk_;
  std::vector<Stage> stages_;
  std::vector<Units> units_;   // the inputs, then each layer's outputs
  std::vector<Units> slopes_;  // of the loss, in each layer's sums
  Point gradient_, part_, ones_;
};

}  // namespace hdlab::network
