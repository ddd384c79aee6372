// LaTeX made of fixed commands, digits and letters alone.
#pragma once

#include "language/syntax.hpp"

namespace hdlab::formula {

inline std::string bracketed(const std::string& tex) { return "\\left(" + tex + "\\right)"; }

class Typesetter {
 public:
  explicit Typesetter(std::string vector) : vector_(std::move(vector)) {}
  virtual ~Typesetter() = default;

  virtual std::string tex(const Syntax& syntax) const;
  // Where the layout itself groups, typed brackets are dropped.
  std::string bare(const Syntax& syntax) const;

 protected:
  std::string bracketedIf(bool needed, const Syntax& syntax) const;

 private:
  std::string terms(const Syntax& chain) const;
  std::string run(const Syntax* from, const Syntax* to, bool inFraction, bool opens, bool closes) const;
  std::string factors(const Syntax& chain) const;
  std::string call(const Syntax& syntax) const;
  std::string entries(const Syntax& syntax) const;

  std::string vector_;
};

std::string texOf(const Formula& formula);

}  // namespace hdlab::formula
