#include "formula/python.hpp"

#include <cmath>

namespace hdlab::formula {
namespace {

std::string python(const Syntax& syntax);

std::string wholeText(double number) { return std::to_string(static_cast<int>(number)); }

std::string joined(const Syntax& chain, const char* plain, const char* inverse) {
  std::string out;
  for (const Syntax& part : chain.parts) {
    if (!out.empty()) out += part.inverse ? inverse : plain;
    out += python(part);
  }
  return out;
}

const Syntax& unwrapped(const Syntax& syntax) {
  const Syntax* inner = &syntax;
  while (inner->form == Form::kBrackets || inner->form == Form::kNegation) inner = &inner->parts[0];
  return *inner;
}

// A fraction with an odd denominator is real for negative bases: an odd root, to a whole power.
std::string power(const Syntax& base, const Syntax& exponent) {
  const Syntax& fraction = unwrapped(exponent);
  const auto isWhole = [](const Syntax& part) {
    return unwrapped(part).form == Form::kNumber && std::fmod(unwrapped(part).number, 1) == 0;
  };
  if (fraction.form != Form::kFactors || fraction.parts.size() != 2 || !fraction.parts[1].inverse ||
      !isWhole(fraction.parts[0]) || !isWhole(fraction.parts[1]) ||
      std::fmod(unwrapped(fraction.parts[1]).number, 2) == 0) {
    return "(" + python(base) + ") ** " + python(exponent);
  }
  const std::string below = python(unwrapped(fraction.parts[1]));
  return "odd_root(" + python(base) + ", " + below + ") ** round(" + python(exponent) + " * " + below + ")";
}

std::string call(const Syntax& syntax) {
  const std::string arguments = "(" + joined(syntax, ", ", ", ") + ")";
  switch (syntax.op) {
    case Op::kAbs: return "magnitude" + arguments;
    case Op::kMin: return "least" + arguments;
    case Op::kMax: return "greatest" + arguments;
    case Op::kSqrt: return "np.sqrt" + arguments;
    case Op::kAtan: return "np.arctan" + arguments;
    default: return "np." + (syntax.text == "ln" ? "log" : syntax.text) + arguments;
  }
}

std::string number(const Syntax& syntax) {
  if (syntax.text == "pi" || syntax.text == "e") return "np." + syntax.text;
  // Python refuses leading zeros.
  const std::size_t first = std::min(syntax.text.find_first_not_of('0'), syntax.text.size());
  return (first == syntax.text.size() || syntax.text[first] == '.' || syntax.text[first] == 'e' ? "0" : "") +
         syntax.text.substr(first);
}

std::string python(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  switch (syntax.form) {
    case Form::kNumber: return number(syntax);
    case Form::kDimension: return "len(v)";
    case Form::kParameter: return "c[" + wholeText(syntax.number) + "]";
    case Form::kIndex: return syntax.text + "_";
    case Form::kCoordinate:
      return parts[0].form == Form::kNumber ? "v[" + wholeText(parts[0].number - 1) + "]"
                                            : "v[round(" + python(parts[0]) + ") - 1]";
    case Form::kBrackets: return "(" + python(parts[0]) + ")";
    case Form::kNegation: return "(-" + python(parts[0]) + ")";
    case Form::kTerms: return joined(syntax, " + ", " - ");
    case Form::kFactors: return joined(syntax, " * ", " / ");
    case Form::kPower: return power(parts[0], parts[1]);
    case Form::kCall: return call(syntax);
    case Form::kCubeRoot: return "odd_root(" + python(parts[0]) + ", 3)";
    case Form::kNorm: return "norm(v, " + (parts.empty() ? "2" : python(parts[0])) + ")";
    case Form::kSum:
    case Form::kProduct: break;
  }
  return (syntax.form == Form::kSum ? "np.sum([" : "np.prod([") + python(parts[2]) + " for " + syntax.text +
         "_ in span(" + python(parts[0]) + ", " + python(parts[1]) + ")])";
}

}  // namespace

std::string pythonOf(const Formula& formula) { return python(formula.root); }

}  // namespace hdlab::formula
