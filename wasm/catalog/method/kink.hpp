#pragma once

#include <string>

#include "catalog/method/iterate.hpp"

namespace hdlab::method {

// "f has a kink near x = (0, 1), where its gradient jumps", or the same of k; "" if a lane is at no kink.
// It counts no gradients.
std::string describeKink(Shape shape, int lane, Iterate& iterate, const Block& x, Function& kinetic,
                         const Block& p);

// "k leaves its domain, where it divides by zero"; "" if k has a gradient at the momentum `ahead`.
std::string describeEdge(int lane, Function& kinetic, const Block& ahead);

}  // namespace hdlab::method
