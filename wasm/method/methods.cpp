#include "method/first_explicit.hpp"
#include "method/gradient_descent.hpp"
#include "method/second_explicit.hpp"

namespace hdlab {

std::span<const MethodEntry> methods() {
  using namespace method;
  static constexpr std::array kAll{kFirstExplicit, kSecondExplicit, kMomentum, kGradientDescent};
  return kAll;
}

}  // namespace hdlab
