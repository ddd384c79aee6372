#include "language/python.hpp"

#include "bindings/record.hpp"

namespace hdlab::bindings {

EMSCRIPTEN_BINDINGS(python) {
  // For formulas that a document has already passed with.
  function(
      "formulaAsPython", +[](const std::string& text, bool kinetic) {
        return formula::pythonOf(
            formula::parse(text, kinetic ? formula::Variable::kMomentum : formula::Variable::kPosition));
      });
}

}  // namespace hdlab::bindings
