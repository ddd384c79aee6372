#pragma once

#include "language/instruction.hpp"

namespace hdlab {

// A rule's `hess`: the Hessian of `function` at the operand, by central differences of its gradient.
std::unique_ptr<formula::Routine> hessianRoutine(Function& function, Shape shape);

}  // namespace hdlab
