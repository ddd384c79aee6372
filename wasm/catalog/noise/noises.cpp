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

Lanes varianceOf(const Settings& noise, Purpose purpose) {
  if (purpose == Purpose::kKineticGradient && noise.has("kineticVariance"))
    return noise.lanes("kineticVariance");
  return noise.has("variance") ? noise.lanes("variance") : noise.shape().lanes();
}

std::unique_ptr<Noise> makeNoise(const Settings& noise, std::span<const RunIdentity> runs, Purpose purpose) {
  const Lanes variance = varianceOf(noise, purpose);
  if ((variance == 0).all()) return nullptr;
  return noise.entryIn(noises()).make({noise, variance.sqrt(), runs, purpose});
}

}  // namespace hdlab
