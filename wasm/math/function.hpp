#pragma once

#include <string>

#include "math/block.hpp"

namespace hdlab {

// A function of a vector, for a block of runs: an objective f or a kinetic energy k.
class Function {
 public:
  virtual ~Function() = default;

  // Writes the gradient at `at` and, unless `value` is null, the value. The outputs have their sizes.
  virtual void evaluate(const Block& at, Block& gradient, Lanes* value) = 0;
  // Of a typed energy: how a lane of `at` is outside its domain, such as "divides by zero". Otherwise "".
  virtual std::string domainFault(const Block& /*at*/, int /*lane*/) { return ""; }
};

}  // namespace hdlab
