#include "language/tex.hpp"

#include "language/functions.hpp"
#include "language/spelling.hpp"

namespace hdlab::formula {
namespace {

bool isRange(const Syntax& syntax) { return syntax.form == Form::kSum || syntax.form == Form::kProduct; }

bool isScientific(const Syntax& syntax) {
  return syntax.form == Form::kNumber && syntax.text.find('e', 1) != std::string::npos;
}

bool isNegative(const Syntax& syntax) {
  return (syntax.form == Form::kFactors ? syntax.parts[0] : syntax).form == Form::kNegation;
}

std::string fraction(const std::string& above, const std::string& below) {
  return "\\frac{" + above + "}{" + below + "}";
}

// A digit or a fraction straight after a factor would read as part of it.
std::string product(const std::string& left, const std::string& right) {
  if (left.empty()) return right;
  const bool needsDot = isDigit(right[0]) || right[0] == '.' || right.starts_with("\\frac");
  // The letters of a word would run into those of its neighbour.
  const bool hasWord =
      right.starts_with("\\mathit") || left.substr(left.rfind(' ') + 1).starts_with("\\mathit");
  return left + (needsDot ? " \\cdot " : hasWord ? " \\, " : " ") + right;
}

}  // namespace

std::string Typesetter::bare(const Syntax& syntax) const {
  return tex(syntax.form == Form::kBrackets ? syntax.parts[0] : syntax);
}

std::string Typesetter::bracketedIf(bool needed, const Syntax& syntax) const {
  return needed ? bracketed(tex(syntax)) : tex(syntax);
}

std::string Typesetter::terms(const Syntax& chain) const {
  std::string out;
  for (const Syntax& term : chain.parts) {
    const bool first = out.empty();
    if (!first) out += term.inverse ? " - " : " + ";
    out += bracketedIf(!first && isNegative(term), term);
  }
  return out;
}

std::string Typesetter::run(const Syntax* from, const Syntax* to, bool inFraction, bool opens,
                            bool closes) const {
  if (inFraction && to - from == 1) return bare(*from);
  std::string out;
  for (const Syntax* factor = from; factor < to; ++factor) {
    const bool signInside = isNegative(*factor) && !(factor == from && (opens || inFraction));
    const bool sumInside = isRange(*factor) && !(factor + 1 == to && (closes || inFraction));
    out = product(out, bracketedIf(signInside || sumInside, *factor));
  }
  return out;
}

// Each run of factors goes over the run of divisors after it: 1/2x is ½ x.
std::string Typesetter::factors(const Syntax& chain) const {
  std::string out;
  const Syntax* end = chain.parts.data() + chain.parts.size();
  for (const Syntax* from = chain.parts.data(); from < end;) {
    const Syntax* divisors = from;
    while (divisors < end && !divisors->inverse) ++divisors;
    const Syntax* to = divisors;
    while (to < end && to->inverse) ++to;
    const std::string above = run(from, divisors, divisors < to, out.empty(), true);
    out = product(out, divisors == to ? above : fraction(above, run(divisors, to, true, true, true)));
    from = to;
  }
  return out;
}

std::string Typesetter::call(const Syntax& syntax) const {
  const std::string_view pattern = syntax.function->tex;
  if (!pattern.empty()) return filledIn(pattern, bare(syntax.parts[0]));
  std::string arguments;
  for (const Syntax& part : syntax.parts) arguments += (arguments.empty() ? "" : ", ") + tex(part);
  return "\\operatorname{" + syntax.text + "}" + bracketed(arguments);
}

std::string Typesetter::entries(const Syntax& syntax) const {
  return isWholeVector(syntax) ? vector_ : bracketed(tex(syntax.parts[0])) + "_{" + syntax.text + "}";
}

std::string Typesetter::tex(const Syntax& syntax) const {
  const auto& parts = syntax.parts;
  const std::string& text = syntax.text;
  switch (syntax.form) {
    case Form::kNumber:
      if (!isScientific(syntax)) return text == "pi" ? "\\pi" : (text == "inf" ? "\\infty" : text);
      return text.substr(0, text.find('e')) + " \\times 10^{" + text.substr(text.find('e') + 1) + "}";
    case Form::kDimension:
    case Form::kParameter:
    case Form::kIndex: return text;
    case Form::kCoordinate: return text.empty() ? vector_ + "_{" + bare(parts[0]) + "}" : text;
    case Form::kBrackets: return bracketed(tex(parts[0]));
    case Form::kFraction: return tex(parts[0]);
    case Form::kNegation: return '-' + tex(parts[0]);
    case Form::kTerms: return terms(syntax);
    case Form::kFactors: return factors(syntax);
    case Form::kPower:
      return bracketedIf(isRange(parts[0]) || isScientific(parts[0]) || parts[0].form == Form::kPower ||
                             parts[0].form == Form::kFraction,
                         parts[0]) +
             "^{" + bare(parts[1]) + "}";
    case Form::kCall: return call(syntax);
    case Form::kVector: return entries(syntax);
    case Form::kNorm:
      return "\\lVert " + tex(parts[0]) + "\\rVert" + (parts.size() == 1 ? "" : "_{" + bare(parts[1]) + "}");
    case Form::kLogSumExp: return "\\operatorname{logsumexp}" + bracketed(tex(parts[0]));
    default: break;
  }
  return (syntax.form == Form::kSum ? "\\sum_{" : "\\prod_{") + text + "=" + tex(parts[0]) + "}^{" +
         bare(parts[1]) + "} " + bracketedIf(parts[2].form == Form::kTerms || isNegative(parts[2]), parts[2]);
}

std::string texOf(const Formula& formula) {
  return Typesetter(std::string(1, static_cast<char>(formula.variable))).tex(formula.root);
}

}  // namespace hdlab::formula
