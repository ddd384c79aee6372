// What a network with given weights predicts: for a sample of its table's rows, and over the plane or the
// line of its features.
#pragma once

#include "data/design.hpp"
#include "data/network.hpp"
#include "experiment/experiment.hpp"

namespace hdlab {

// In the table's own units.
struct ShownRows {
  std::vector<double> first, second;  // the first two features; 0 for one that is absent
  std::vector<double> targets;        // for labels, their indices
  int trained;                        // the rest are held out
  std::array<double, 2> firstRange, secondRange, targetRange;
};

class NetworkPicture {
 public:
  explicit NetworkPicture(const Experiment& experiment);

  ShownRows rows() const { return shown_; }

  // The output for each of those rows, or its label's index.
  std::vector<double> predictions(std::span<const double> x);
  // For two features: (label, certainty from 0 to 1) at the centres of size × size cells, from the top left.
  // Without labels, 0 and 1 stand for outputs below and above the middle of the targets' range.
  std::vector<double> field(std::span<const double> x, int size);
  // For one feature: the output at the centres of `size` cells, or the probability of the second of two
  // labels.
  std::vector<double> curve(std::span<const double> x, int size);

 private:
  // Calls use(outputs, row of the chunk) for each of the inputs, which lie end to end.
  void evaluate(std::span<const double> x, const std::vector<double>& inputs,
                const std::function<void(const double*, int)>& use);
  double inputAt(int feature, int cell, int size) const;

  std::shared_ptr<regression::Design> design_;
  network::Architecture architecture_;
  network::Network network_;
  ShownRows shown_{};
  std::vector<double> inputs_;  // of the rows shown
};

}  // namespace hdlab
