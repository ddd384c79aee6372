#pragma once

#include <string>
#include <vector>

#include "experiment/experiment.hpp"

namespace hdlab {

// The grid of an experiment's `sweep`. Cells are numbered with the first axis changing slowest.
// An experiment without a sweep is a grid of one cell.
class Sweep {
 public:
  struct Axis {
    std::string path;
    std::vector<std::string> fields;  // several for "methods.*.…"
    std::vector<double> values;
    // The number shapes a block (a dimension, a count), so its lanes cannot differ in it.
    bool structural;
  };

  // Throws a Refusal if a path names no number.
  explicit Sweep(Experiment experiment);

  // Throws a Refusal that names an invalid cell, or if there are too many runs.
  void check() const;

  const std::vector<Axis>& axes() const { return axes_; }
  int cellCount() const { return cellCount_; }
  // The cell at `index` along one axis and at the start of the other.
  int cellAlong(std::size_t axis, int index) const { return index * strideOf(axis); }
  int replicatesOf(int cell) const;
  // Of all cells and methods.
  double runCount() const;

  // The cell as an experiment of its own.
  Experiment experimentAt(int cell) const;
  // Cells of one group can share a block. A group is named by its first cell.
  int groupOf(int cell) const;
  // What turns `group`, the experiment at a group's first cell, into these cells, lane by lane.
  std::vector<Variation> variations(const Experiment& group, std::span<const int> cells) const;

 private:
  int strideOf(std::size_t axis) const {
    return axis + 1 < axes_.size() ? static_cast<int>(axes_[1].values.size()) : 1;
  }
  int indexOf(int cell, std::size_t axis) const {
    return cell / strideOf(axis) % static_cast<int>(axes_[axis].values.size());
  }
  double valueAt(int cell, std::size_t axis) const { return axes_[axis].values[indexOf(cell, axis)]; }

  Experiment experiment_;
  std::vector<Axis> axes_;
  int cellCount_ = 1;
  int replicatesAxis_ = -1;
};

// Checks the form of a document's `sweep`, and writes out its defaults.
Json readSweep(const Json& sweep);

}  // namespace hdlab
