#include "catalog/noise/additive.hpp"
#include "catalog/noise/minibatch.hpp"
#include "catalog/noise/multiplicative.hpp"
#include "catalog/noise/student_t.hpp"

namespace hdlab {

std::span<const NoiseEntry> noises() {
  using namespace noise;
  static constexpr NoiseEntry kNone{
      .kind = {.name = "none", .title = "None", .help = "Exact gradients.", .cost = 0}};
  static constexpr std::array kAll{kNone, kMultiplicative, kAdditive, kStudentT, kMinibatch};
  return kAll;
}

std::string_view varianceField(const Settings& noise, Purpose purpose) {
  return purpose == Purpose::kKineticGradient && noise.has("kineticVariance") ? "kineticVariance"
                                                                              : "variance";
}

Lanes varianceOf(const Settings& noise, Purpose purpose) {
  return noise.has("variance") ? noise.lanes(varianceField(noise, purpose)) : noise.shape().lanes();
}

}  // namespace hdlab
