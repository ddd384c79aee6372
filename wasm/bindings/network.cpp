#include "analysis/view/network_picture.hpp"
#include "bindings/plain.hpp"

namespace hdlab::bindings {

HDLAB_MEMBERS(ShownRows, first, second, targets, trained, firstRange, secondRange, targetRange);

EMSCRIPTEN_BINDINGS(network) {
  class_<NetworkPicture>("NetworkPicture")
      .constructor<const Experiment&>()
      .function("rows", returningPlain<&NetworkPicture::rows, const NetworkPicture&>())
      .function(
          "predictions",
          +[](NetworkPicture& picture, Float64Array x) { return copyOut(picture.predictions(copyIn(x))); })
      .function(
          "field", +[](NetworkPicture& picture, Float64Array x,
                       int size) { return copyOut(picture.field(copyIn(x), size)); })
      .function(
          "curve", +[](NetworkPicture& picture, Float64Array x, int size) {
            return copyOut(picture.curve(copyIn(x), size));
          });
}

}  // namespace hdlab::bindings
