#include "language/script/typeset.hpp"

#include <array>
#include <cmath>
#include <cstdio>

#include "language/script/functions.hpp"
#include "language/spelling.hpp"
#include "language/tex.hpp"

namespace hdlab::script {
namespace {

using formula::bracketed;

std::string escaped(const std::string& word) {
  std::string out;
  for (const char c : word) out += c == '_' ? "\\_" : std::string(1, c);
  return out;
}

std::string texOfWord(const std::string& word, const char* face) {
  if (const char16_t letter = formula::greekLetter(word)) return formula::utf8Of(letter);
  const bool isOneLetter = word.size() == 1 || (word.size() == 2 && (word[0] & 0x80) != 0);
  return isOneLetter ? word : std::string(face) + "{" + escaped(word) + "}";
}

class ScriptTypesetter final : public formula::Typesetter {
 public:
  explicit ScriptTypesetter(const Numbers& numbers) : Typesetter("x"), numbers_(numbers) {}

  std::string tex(const Syntax& syntax) const override {
    if (const auto value = numbers_ ? numbers_(syntax) : std::nullopt) return texOfNumber(*value, false);
    const auto& parts = syntax.parts;
    switch (syntax.form) {
      case Form::kName: return texOfName(syntax.text);
      // One coordinate cannot stand for the whole vector within a norm, say.
      case Form::kFunction: return numbers_ ? texOf(syntax) : function(syntax);
      case Form::kList: return list(syntax);
      case Form::kIndexed:
        return "{" + tex(parts[0]) + "}_{" + joined(std::span(parts).subspan(1), ", ") + "}";
      case Form::kAll: return ":";
      case Form::kTranspose: return "{" + tex(parts[0]) + "}^{\\top}";
      case Form::kRange: return joined(parts, " \\dots ");
      case Form::kComparison: {
        const std::string& sign = syntax.text;
        return joined(parts, sign == "<="   ? " \\le "
                             : sign == ">=" ? " \\ge "
                             : sign == "!=" ? " \\ne "
                                            : " " + sign.substr(0, 1) + " ");
      }
      case Form::kNot: return "\\text{not }" + tex(parts[0]);
      case Form::kAnd: return joined(parts, " \\text{ and } ");
      case Form::kOr: return joined(parts, " \\text{ or } ");
      case Form::kPower:
        if (parts[0].form != Form::kTranspose && parts[0].text != "inv") break;
        return bracketed(tex(parts[0])) + "^{" + bare(parts[1]) + "}";
      default: break;
    }
    return Typesetter::tex(syntax);
  }

 private:
  std::string joined(std::span<const Syntax> parts, const std::string& between) const {
    std::string out;
    for (const Syntax& part : parts) out += (out.empty() ? "" : between) + tex(part);
    return out;
  }

  std::string list(const Syntax& syntax) const {
    if (syntax.parts[0].form != Form::kList) return bracketed(joined(syntax.parts, ", "));
    std::string rows;
    for (const Syntax& row : syntax.parts)
      rows +=
          (rows.empty() ? "" : " \\\\ ") + (row.form == Form::kList ? joined(row.parts, " & ") : tex(row));
    return "\\begin{pmatrix}" + rows + "\\end{pmatrix}";
  }

  std::string function(const Syntax& syntax) const {
    const auto& parts = syntax.parts;
    const std::string& name = syntax.text;
    const auto operand = [&](const Syntax& part) {
      return bracketedIf(part.form >= Form::kNegation && part.form <= Form::kPower, part);
    };
    if (name == "norm")
      return "\\left\\lVert " + tex(parts[0]) + "\\right\\rVert" +
             (parts.size() == 1 ? "" : "_{" + bare(parts[1]) + "}");
    if (name == "outer") return operand(parts[0]) + " {" + operand(parts[1]) + "}^{\\top}";
    if (name == "solve") return "{" + operand(parts[0]) + "}^{-1} " + operand(parts[1]);
    if (name == "prox")
      return "\\operatorname{prox}_{" + operand(parts[1]) + " h}" + bracketed(tex(parts[0]));
    const Function* known = functionNamed(name, name == "sample" ? Genre::kProblem : Genre::kRule);
    const std::string arguments = joined(parts, ", ");
    return known->tex.empty() ? "\\operatorname{" + escaped(name) + "}" + bracketed(arguments)
                              : formula::filledIn(known->tex, arguments);
  }

  const Numbers& numbers_;
};

void typeset(const std::vector<Statement>& statements, int depth, const char* assigns,
             std::vector<TypesetLine>& lines) {
  for (const Statement& statement : statements) {
    const auto add = [&](std::string tex) {
      lines.push_back({std::move(tex), depth, statement.position, statement.kind == Statement::kState});
    };
    const std::string value = texOf(statement.value);
    switch (statement.kind) {
      case Statement::kAssignment: add(texOf(statement.target) + assigns + value); break;
      case Statement::kState: add("\\text{start with } " + texOf(statement.target) + " = " + value); break;
      case Statement::kIf: add("\\textbf{if } " + value); break;
      case Statement::kWhile: add("\\textbf{while } " + value); break;
      case Statement::kFor: add("\\textbf{for } " + texOf(statement.target) + " = " + value); break;
    }
    typeset(statement.body, depth + 1, assigns, lines);
    if (!statement.otherwise.empty()) add("\\textbf{else}");
    typeset(statement.otherwise, depth + 1, assigns, lines);
  }
}

}  // namespace

std::string texOfName(const std::string& name) {
  if (name == "fmin") return "f_{\\star}";
  if (name == "xmin") return "x_{\\star}";
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const std::size_t end = std::min(name.find('_'), digits);
  const std::string head = texOfWord(name.substr(0, end), "\\mathit");
  const std::string index = name.substr(end < name.size() && name[end] == '_' ? end + 1 : end);
  return index.empty() ? head : head + "_{" + texOfWord(index, "\\mathrm") + "}";
}

std::string texOfNumber(double value, bool alone) {
  if (std::isnan(value)) return R"(\text{undefined})";
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.6g", value + 0.0);
  std::string tex = digits.data();
  const std::size_t e = tex.find('e');
  if (std::isinf(value)) tex = value > 0 ? R"(\infty)" : R"(-\infty)";
  if (e != std::string::npos) {
    const std::string exponent = tex.substr(tex.find_first_not_of('0', e + 2));
    tex = tex.substr(0, e) + R"( \times 10^{)" + (tex[e + 1] == '-' ? "-" : "") + exponent + "}";
  }
  return alone || (value >= 0 && e == std::string::npos) ? tex : "(" + tex + ")";
}

std::string texOf(const Syntax& expression, const Numbers& numbers) {
  return ScriptTypesetter(numbers).bare(expression);
}

std::vector<TypesetLine> typeset(const Script& script) {
  std::vector<TypesetLine> lines;
  typeset(script.statements, 0, script.genre == Genre::kRule ? " \\gets " : " = ", lines);
  return lines;
}

}  // namespace hdlab::script
