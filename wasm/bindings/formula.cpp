#include "bindings/record.hpp"
#include "language/upgrade.hpp"

namespace hdlab::bindings {

EMSCRIPTEN_BINDINGS(formula) {
  function(
      "upgradeFormula", +[](const std::string& text, const std::string& vector) {
        return formula::upgraded(text, static_cast<formula::Variable>(vector[0]));
      });
}

}  // namespace hdlab::bindings
