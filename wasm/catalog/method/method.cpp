#include "catalog/method/method.hpp"

#include "schema/refusal.hpp"

namespace hdlab {

Method::Method(const MethodSource& source)
    : shape(source.settings.shape()),
      epsilon(source.settings.lanes("stepSize")),
      stepSizes_(source.settings, source.steps) {}

void refuseOwnNoise(const Settings& method, const std::string& path) {
  if (!method.has("noise") || method.child("noise").text("kind") == "none") return;
  throw Refusal(path + ".noise", std::string(method.text("kind")) +
                                     R"( takes exact gradients. Leave its noise out, or make it "none".)");
}

void refuseOwnNoiseAndLargeMatrices(const Settings& method, const std::string& path) {
  refuseOwnNoise(method, path);
  const int dimension = method.shape().dimension;
  if (dimension <= kMostDimensionsWithMatrices) return;
  throw Refusal("dimension", std::string(method.text("kind")) + " (" + path +
                                 ") keeps d × d matrices in memory, so it needs a dimension of at most " +
                                 std::to_string(kMostDimensionsWithMatrices) + ", not " +
                                 std::to_string(dimension) + ".");
}

}  // namespace hdlab
