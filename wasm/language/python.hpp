// The Python that these write calls NumPy as np, and the functions in
// web/lab/export/python-language-parts.ts.
#pragma once

#include <string>

#include "language/syntax.hpp"

namespace hdlab::formula {

// Writes the forms that formulas have.
class PythonPrinter {
 public:
  virtual ~PythonPrinter() = default;
  virtual std::string python(const Syntax& syntax);

 protected:
  // How tightly Python binds an expression.
  enum Level : std::uint8_t { kSum, kProduct, kSigned, kPower, kAtom };

  // In brackets, if it binds less tightly than `least`.
  std::string operand(const Syntax& syntax, Level least);
  std::string arguments(const Syntax& call);

 private:
  std::string chain(const Syntax& syntax);
  std::string power(const Syntax& base, const Syntax& exponent);
  std::string listOf(const Syntax& range, const Syntax& term, const std::string& from, const std::string& to);
};

// The formula as an expression in the vector v, which may be complex. Parameter j is c[j].
inline std::string pythonOf(const Formula& formula) { return PythonPrinter().python(formula.root); }

}  // namespace hdlab::formula
