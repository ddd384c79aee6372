#include "catalog/method/kink.hpp"

#include <functional>

#include "schema/point_text.hpp"

namespace hdlab::method {
namespace {

// The gradient changes as much across a short stretch as across one a thousand times as long.
bool jumps(Shape shape, int lane, const Block& at,
           const std::function<void(const Block&, Block&)>& gradientAt) {
  // Unequal coordinates with changing signs, so as to run along no usual kink.
  const Point across = Point::NullaryExpr(shape.dimension, [](Eigen::Index i) {
    return (i % 2 == 0 ? 1 : -0.618) / (1 + 0.137 * static_cast<double>(i % 7));
  });
  const double size = 1 + shape.lane(at, lane).abs().maxCoeff();
  Block ahead = shape.block();
  Block behind = shape.block();
  const auto changeOver = [&](double length) {
    const Block shift = shape.repeat(length * size * across);
    gradientAt(at + shift, ahead);
    gradientAt(at - shift, behind);
    return lengthOf(shape.lane(ahead, lane) - shape.lane(behind, lane));
  };
  for (const double length : {1e-9, 1e-6}) {
    const double change = changeOver(length);
    if (change > 1e-9 * lengthOf(shape.lane(ahead, lane)) && change > 0.8 * changeOver(1e3 * length))
      return true;
  }
  return false;
}

}  // namespace

std::string describeKink(Shape shape, int lane, Iterate& iterate, const Block& x, Function& kinetic,
                         const Block& p) {
  const auto ofF = [&](const Block& at, Block& out) { iterate.trial(at, out, nullptr, shape.lanes()); };
  const auto ofK = [&](const Block& at, Block& out) { kinetic.evaluate(at, out, nullptr); };
  const bool inF = jumps(shape, lane, x, ofF);
  if (!inF && !jumps(shape, lane, p, ofK)) return "";
  return (inF ? "f has a kink near x = " : "k has a kink near p = ") +
         pointText(shape.lane(inF ? x : p, lane)) + ", where its gradient jumps";
}

std::string describeEdge(int lane, Function& kinetic, const Block& ahead) {
  const std::string fault = kinetic.domainFault(ahead, lane);
  return fault.empty() ? "" : "k leaves its domain, where it " + fault;
}

}  // namespace hdlab::method
