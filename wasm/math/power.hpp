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

  bool isAlways(int whole) const { return uniform_ && first_.whole == whole && first_.twelfths == 0; }

  // |e| = whole + twelfths/12, unless `kernel` is the general one.
  struct Route {
    using Kernel = void (*)(const Route&, const Lanes& magnitudes, const Block& x, Block& out,
                            std::uint64_t keptSign);
    Kernel kernel;
    int whole;
    int twelfths;
    bool negative;
    bool operator==(const Route&) const = default;
  };

 private:
  // The numbers of a block that take one route, gathered so that its kernel works on them alone.
  struct Group {
    Route route;
    std::vector<int> places;
    Lanes magnitudes;
    Block values;
  };

  void apply(const Block& x, Block& out, std::uint64_t keptSign) {
    if (uniform_) {
      first_.kernel(first_, magnitudes_, x, out, keptSign);
    } else {
      applyEachRoute(x, out, keptSign);
    }
  }
  void applyEachRoute(const Block& x, Block& out, std::uint64_t keptSign);
  void formGroups(int size);

  Route first_;
  bool uniform_;      // one route, and no reciprocal
  Lanes magnitudes_;  // |e|, repeated to fill a wide pack
  std::vector<Group> groups_;
  std::vector<int> groupOfLane_;
  int groupedSize_ = 0;
};

}  // namespace hdlab
