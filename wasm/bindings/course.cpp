#include "bindings/record.hpp"
#include "experiment/variant.hpp"

namespace hdlab::bindings {

EMSCRIPTEN_BINDINGS(course) {
  function("variantIndex", +[](const std::string& key, int count) { return variantIndex(key, count); });
}

}  // namespace hdlab::bindings
