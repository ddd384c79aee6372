#pragma once

namespace hdlab {

// A matrix that lies row by row from the coordinate `first` on. Its biases follow, one for each row.
struct Layer {
  int first;
  int rows;
  int columns;

  int firstBias() const { return first + rows * columns; }
  int end() const { return firstBias() + rows; }
};

}  // namespace hdlab
