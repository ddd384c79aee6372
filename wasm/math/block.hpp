// A block holds one vector for each of several independent runs, its lanes. Coordinate i of lane l is at
// i * width + l, so one flat loop steps every run. A wide block fills the SIMD registers with
// runs; a block of one lane fills them with coordinates. Both give a run the same bits, provided that
// sums over coordinates go through `sumCoordinates` and no Eigen function beyond + - * / sqrt is used.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <bit>

#include "math/pack.hpp"

namespace hdlab {

using Block = Eigen::ArrayXd;
// One number for each lane. A lone lane is stored twice, to fill a pack: write lanes through `Shape::set`.
using Lanes = Eigen::ArrayXd;
// One run's vector.
using Point = Eigen::ArrayXd;

struct RepeatLanes {
  const double* values;
  Eigen::Index last;

  double operator()(Eigen::Index at) const { return values[at & last]; }
  template <class Packet>
  Packet packetOp(Eigen::Index at) const {
    return Eigen::internal::ploadu<Packet>(values + (at & (last - 1)));
  }
};

struct Shape {
  int width;  // a power of two
  int dimension;

  int size() const { return width * dimension; }
  int storedLanes() const { return std::max(width, 2); }

  Block block(double value = 0) const { return Block::Constant(size(), value); }
  Lanes lanes(double value = 0) const { return Lanes::Constant(storedLanes(), value); }

  void set(Lanes& values, int lane, double value) const {
    values[lane] = value;
    if (width == 1) values[1] = value;
  }

  // An expression with each lane's value at all of its coordinates.
  auto spread(const Lanes& values) const {
    return Block::NullaryExpr(size(), RepeatLanes{values.data(), values.size() - 1});
  }

  // The block in which every lane is `point`.
  Block repeat(const Point& point) const;

  auto lane(Block& block, int index) const {
    return Eigen::Map<Point, 0, Eigen::InnerStride<>>(block.data() + index, dimension,
                                                      Eigen::InnerStride<>(width));
  }
  auto lane(const Block& block, int index) const {
    return Eigen::Map<const Point, 0, Eigen::InnerStride<>>(block.data() + index, dimension,
                                                            Eigen::InnerStride<>(width));
  }
};

// The widest block whose state stays in the processor's nearest cache. It changes no result.
inline int widestBlock(int dimension) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(512 / dimension, 1, 128))));
}

// Each lane's sum of `terms`, which is used up as work space. The upper half of the coordinates is added
// to the lower half until one is left: an order that the dimension alone fixes.
void sumCoordinates(Shape shape, Block& terms, Lanes& sums);

// Each lane's greatest term, likewise.
void maxCoordinate(Shape shape, Block& terms, Lanes& maxima);

// The same sum for one run.
double sumOf(Point terms);

// ‖point‖₂, safe from overflow and underflow.
double lengthOf(const Point& point);

}  // namespace hdlab

template <>
struct Eigen::internal::functor_traits<hdlab::RepeatLanes> {
  // RepeatLanes reads two doubles at a time, so native builds for wider registers take its scalar form.
  enum : std::uint8_t { Cost = 1, PacketAccess = packet_traits<double>::size == 2, IsRepeatable = true };
};
