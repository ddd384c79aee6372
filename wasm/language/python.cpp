#include "language/python.hpp"

#include <cmath>

#include "language/functions.hpp"

namespace hdlab::formula {
namespace {

std::string wholeText(double number) { return std::to_string(static_cast<int>(number)); }

const Syntax& unwrapped(const Syntax& syntax) {
  const Syntax* inner = &syntax;
  while (inner->form == Form::kBrackets || inner->form == Form::kFraction || inner->form == Form::kNegation)
    inner = &inner->parts[0];
  return *inner;
}

// An index is named by its depth too, as an implied one may have the letter of another.
std::string indexName(const Syntax& syntax) { return syntax.text + wholeText(syntax.number); }

std::string number(const Syntax& syntax) {
  if (syntax.text == "pi" || syntax.text == "e" || syntax.text == "inf") return "np." + syntax.text;
  // Python refuses leading zeros.
  const std::size_t first = std::min(syntax.text.find_first_not_of('0'), syntax.text.size());
  return (first == syntax.text.size() || syntax.text[first] == '.' || syntax.text[first] == 'e' ? "0" : "") +
         syntax.text.substr(first);
}

}  // namespace

std::string PythonPrinter::operand(const Syntax& syntax, Level least) {
  const Level level = syntax.form == Form::kTerms      ? kSum
                      : syntax.form == Form::kFactors  ? kProduct
                      : syntax.form == Form::kNegation ? kSigned
                      : syntax.form == Form::kPower    ? kPower
                                                       : kAtom;
  return level < least ? "(" + python(syntax) + ")" : python(syntax);
}

std::string PythonPrinter::arguments(const Syntax& call) {
  std::string out;
  for (const Syntax& part : call.parts) out += (out.empty() ? "" : ", ") + python(part);
  return out;
}

std::string PythonPrinter::chain(const Syntax& syntax) {
  const bool adds = syntax.form == Form::kTerms;
  std::string out;
  for (const Syntax& part : syntax.parts) {
    const char* plain = adds ? " + " : part.joint == '@' ? " @ " : " * ";
    if (!out.empty()) out += !part.inverse ? plain : adds ? " - " : " / ";
    out += operand(part, adds ? kProduct : kSigned);
  }
  return out;
}

// A fraction with an odd denominator is real for negative bases: an odd root, to a whole power.
std::string PythonPrinter::power(const Syntax& base, const Syntax& exponent) {
  const Syntax& fraction = unwrapped(exponent);
  const auto isWhole = [](const Syntax& part) {
    return unwrapped(part).form == Form::kNumber && std::fmod(unwrapped(part).number, 1) == 0;
  };
  if (fraction.form != Form::kFactors || fraction.parts.size() != 2 || !fraction.parts[1].inverse ||
      !isWhole(fraction.parts[0]) || !isWhole(fraction.parts[1]) ||
      std::fmod(unwrapped(fraction.parts[1]).number, 2) == 0) {
    return operand(base, kAtom) + " ** " + operand(exponent, kSigned);
  }
  const std::string below = python(unwrapped(fraction.parts[1]));
  return "odd_root(" + python(base) + ", " + below + ") ** round(" + python(exponent) + " * " + below + ")";
}

std::string PythonPrinter::listOf(const Syntax& range, const Syntax& term, const std::string& from,
                                  const std::string& to) {
  return "[" + python(term) + " for " + indexName(range) + " in span(" + from + ", " + to + ")]";
}

std::string PythonPrinter::python(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  switch (syntax.form) {
    case Form::kNumber: return number(syntax);
    case Form::kDimension: return "len(v)";
    case Form::kParameter: return "c[" + wholeText(syntax.number) + "]";
    case Form::kIndex: return indexName(syntax);
    case Form::kCoordinate:
      return parts[0].form == Form::kNumber ? "v[" + wholeText(parts[0].number - 1) + "]"
                                            : "v[round(" + python(parts[0]) + ") - 1]";
    case Form::kBrackets:
    case Form::kFraction: return "(" + python(parts[0]) + ")";
    case Form::kNegation: return "-" + operand(parts[0], kPower);
    case Form::kTerms:
    case Form::kFactors: return chain(syntax);
    case Form::kPower: return power(parts[0], parts[1]);
    case Form::kCall: return filledIn(syntax.function->python, arguments(syntax));
    case Form::kVector:
      return isWholeVector(syntax) ? "v" : "np.array(" + listOf(syntax, parts[0], "1", "len(v)") + ")";
    case Form::kNorm: return "norm(" + arguments(syntax) + ")";
    case Form::kLogSumExp: return "log_sum_exp(*" + python(parts[0]) + ")";
    default: break;
  }
  return (syntax.form == Form::kSum ? "np.sum(" : "np.prod(") +
         listOf(syntax, parts[2], python(parts[0]), python(parts[1])) + ")";
}

}  // namespace hdlab::formula
