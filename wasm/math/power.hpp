#pragma once

#include <cstdint>
#include <vector>

#include "math/block.hpp"

namespace hdlab {

// Raises a block, or its lanes, to each lane's own exponent. Whole exponents, halves, thirds and quarters
// up to 32 take short routes; an exponent within rounding of one of these (4/3 - 1) is taken to be it.
// A lane's route follows from its own exponent, whatever its neighbours need.
class Power {
 public:
  explicit Power(const Lanes& exponent);

  // out = |x|^e
  void ofMagnitude(const Block& x, Block& out) { apply(x, out, 0); }
  // out = sign(x) |x|^e
  void withSign(const Block& x, Block& out) { apply(x, out, kSignBit); }

  bool isAlways(int whole) const { return routes_.size() == 1 && routes_[0] == Route{whole, 0, false}; }

 private:
  static constexpr int kGeneral = -1;
  // |e| = whole + twelfths/12, unless twelfths is kGeneral.
  struct Route {
    int whole;
    int twelfths;
    bool negative;
    bool operator==(const Route&) const = default;
  };

  static Route routeFor(double exponent);
  void apply(const Block& x, Block& out, std::uint64_t keptSign);
  void applyMixed(const Block& x, Block& out, std::uint64_t keptSign);
  void follow(const Route& route, const Block& x, Block& out, std::uint64_t keptSign) const;

  std::vector<Route> routes_;
  std::vector<int> routeOfLane_;
  Lanes magnitudes_;  // |e|, repeated to fill a wide pack
  Block input_;
  Block output_;
};

}  // namespace hdlab
