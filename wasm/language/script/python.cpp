#include "language/script/python.hpp"

#include <algorithm>
#include <utility>

#include "language/python.hpp"
#include "language/script/functions.hpp"
#include "language/spelling.hpp"

namespace hdlab::script {
namespace {

using formula::isListed;
using Lines = std::vector<std::string>;
using Names = std::set<std::string>;

// NumPy has these under the same names. The second list does not suit complex numbers.
constexpr std::string_view kInNumpy = "sum mean dot outer diag zeros_like ones_like";
constexpr std::string_view kInNumpyForReals = "abs sign floor ceil cbrt mod clip";

class Printer final : public formula::PythonPrinter {
 public:
  Printer(const Script& script, const Annotations& annotations, int dimension, std::string_view reserved)
      : script_(script), annotations_(annotations), dimension_(dimension), reserved_(reserved) {}

  void write(const Statement& statement, Lines& lines, const std::string& indent = "") {
    if (statement.kind == Statement::kAssignment || statement.kind == Statement::kState)
      return assignment(statement, lines, indent);
    if (statement.kind == Statement::kFor) {
      lines.push_back(indent + "for " + python(statement.target) + " in " + python(statement.value) + ":");
    } else if (statement.kind == Statement::kWhile) {
      lines.push_back(indent + "while next(turns) and (" + test(statement.value) + "):");
    } else {
      lines.push_back(indent + "if " + test(statement.value) + ":");
    }
    block(statement.body, lines, indent);
    if (statement.otherwise.size() == 1 && statement.otherwise[0].kind == Statement::kIf) {
      const std::size_t next = lines.size();
      write(statement.otherwise[0], lines, indent);
      lines[next].insert(indent.size(), "el");
    } else if (!statement.otherwise.empty()) {
      lines.push_back(indent + "else:");
      block(statement.otherwise, lines, indent);
    }
  }

  std::string python(const Syntax& syntax) override {
    const auto& parts = syntax.parts;
    switch (syntax.form) {
      case Form::kDimension: return "n";
      case Form::kName:
        return syntax.text == "e" && !script_.assigned.contains("e") ? "np.e"
                                                                     : pythonName(syntax.text, reserved_);
      case Form::kCall: return elementwise(syntax);
      case Form::kFunction: return function(syntax);
      case Form::kList: return "np.array([" + arguments(syntax) + "], dtype=" + type() + ")";
      case Form::kIndexed:
        return operand(parts[0], kAtom) + "[" + index(parts[1]) +
               (parts.size() > 2 ? ", " + index(parts[2]) : "") + "]";
      case Form::kTranspose: return operand(parts[0], kAtom) + (isNumber(parts[0]) ? "" : ".T");
      case Form::kRange: return "span(" + arguments(syntax) + ")";
      case Form::kComparison:
      case Form::kNot:
      case Form::kAnd:
      case Form::kOr: return "np.float64(" + test(syntax) + ")";
      default: return PythonPrinter::python(syntax);
    }
  }

  bool isComplex = false;  // the lines are differentiated, by a step along the imaginary axis

 private:
  std::string type() const { return isComplex ? "x.dtype" : "float"; }

  // Lines that never run, as in a loop of no turns, have no shapes.
  Size sizeOf(const Syntax& syntax) const {
    const auto found = annotations_.sizes.find(&syntax);
    return found == annotations_.sizes.end() ? Size::vector(dimension_) : found->second;
  }
  bool isNumber(const Syntax& syntax) const { return sizeOf(syntax).rank == Size::kNumber; }

  std::string filled(const Syntax& value, Size size) {
    if (!isNumber(value) || size.rank == Size::kNumber) return python(value);
    const auto length = [&](int count) { return count == dimension_ ? "n" : std::to_string(count); };
    const std::string shape = size.rank == Size::kVector
                                  ? length(size.rows)
                                  : "(" + length(size.rows) + ", " + length(size.columns) + ")";
    if (value.form == Form::kNumber && value.number == 0) return "np.zeros(" + shape + ")";
    return operand(value, kProduct) + " * np.ones(" + shape + ")";
  }

  void block(const std::vector<Statement>& statements, Lines& lines, const std::string& outer) {
    for (const Statement& statement : statements) write(statement, lines, outer + "    ");
    if (statements.empty()) lines.push_back(outer + "    pass");
  }

  void assignment(const Statement& statement, Lines& lines, const std::string& indent) {
    const Syntax& target = statement.target;
    if (target.form != Form::kName) {
      // Another name may share the array.
      const std::string name = python(target.parts[0]);
      lines.push_back(indent + name + " = " + name + ".astype(" + type() + ")");
      lines.push_back(indent + python(target) + (target.form == Form::kFunction ? "[:] = " : " = ") +
                      python(statement.value));
      return;
    }
    // Python's own numbers raise an error on 1/0, where NumPy's give inf.
    const bool isLiteral = script_.genre == Genre::kRule && statement.value.form == Form::kNumber &&
                           isNumber(target) && target.text != "stored";
    const std::string value = filled(statement.value, sizeOf(target));
    lines.push_back(indent + python(target) + " = " + (isLiteral ? "np.float64(" + value + ")" : value));
  }

  std::string real(const Syntax& syntax) {
    return isComplex && syntax.form != Form::kNumber ? "np.real(" + python(syntax) + ")" : python(syntax);
  }

  // As True or False.
  std::string test(const Syntax& syntax) {
    const auto& parts = syntax.parts;
    if (syntax.form == Form::kBrackets) return test(parts[0]);
    if (syntax.form == Form::kComparison) return real(parts[0]) + " " + syntax.text + " " + real(parts[1]);
    if (syntax.form == Form::kNot)
      return (isNumber(syntax) ? "not (" : "np.logical_not(") + test(parts[0]) + ")";
    if (syntax.form != Form::kAnd && syntax.form != Form::kOr) return real(syntax) + " != 0";
    const bool isAnd = syntax.form == Form::kAnd;
    std::string out;
    for (const Syntax& part : parts) {
      if (!out.empty()) out += isNumber(syntax) ? (isAnd ? " and " : " or ") : (isAnd ? " & " : " | ");
      out += isNumber(syntax) && part.form == Form::kComparison ? test(part) : "(" + test(part) + ")";
    }
    return out;
  }

  std::string index(const Syntax& syntax) {
    if (syntax.form == Form::kAll) return ":";
    if (syntax.form == Form::kDimension) return "n - 1";
    if (syntax.form == Form::kNumber &&
        syntax.number == static_cast<int>(std::min(syntax.number, kMostEntries)))
      return std::to_string(static_cast<int>(syntax.number) - 1);
    if (syntax.form != Form::kRange) return "at(" + python(syntax) + ")";
    return index(syntax.parts[0]) + " : " + count(syntax.parts[1]);
  }

  std::string count(const Syntax& syntax) {
    const bool isPlain =
        syntax.form == Form::kDimension ||
        (syntax.form == Form::kNumber && syntax.text.find_first_of(".eE") == std::string::npos);
    return isPlain ? python(syntax) : "round(" + real(syntax) + ")";
  }

  std::string shape(std::span<const Syntax> sizes) {
    if (sizes.empty()) return "()";
    return sizes.size() == 1 ? count(sizes[0]) : "(" + count(sizes[0]) + ", " + count(sizes[1]) + ")";
  }

  std::string elementwise(const Syntax& call) {
    const std::string name(call.function->name());
    const bool isInNumpy = isListed(name, kInNumpyForReals) || (name == "hypot" && call.parts.size() == 2);
    return !isComplex && isInNumpy ? "np." + name + "(" + arguments(call) + ")" : PythonPrinter::python(call);
  }

  // A problem's draws are the lab's own. A line within a loop has one place for each turn.
  std::string draws(const Syntax& call) {
    const bool isWhole = call.text == "randint";
    const std::string size = isWhole ? "()" : shape(call.parts);
    std::string out = call.text == "randn" ? "normal(" : "uniform(";
    if (script_.genre == Genre::kRule) {
      out = "rng." + out + (size == "()" ? ")" : "size=" + size + ")");
    } else {
      std::string places;
      const auto [first, last] = annotations_.places.equal_range(&call);
      for (auto at = first; at != last; ++at)
        places += (at == first ? "" : ", ") + std::to_string(at->second);
      if (annotations_.places.count(&call) != 1) places = "next(in_turn(" + places + "))";
      out = "lab_" + out + "problem_seed, " + places + ", " + size + ")";
    }
    return isWhole ? "np.floor(1 + " + out + " * " + operand(call.parts[0], kSigned) + ")" : out;
  }

  std::string extreme(const std::string& name, std::size_t count) const {
    if (!isComplex && count <= 2) return "np." + name + (count == 1 ? "" : "imum");
    return std::string(name == "min" ? "least" : "greatest") + (count == 1 ? "_entry" : "");
  }

  std::string choice(const std::vector<Syntax>& parts) {
    if (isNumber(parts[0]) && sizeOf(parts[1]) == sizeOf(parts[2]))
      return "(" + python(parts[1]) + " if " + test(parts[0]) + " else " + python(parts[2]) + ")";
    return "np.where(" + test(parts[0]) + ", " + python(parts[1]) + ", " + python(parts[2]) + ")";
  }

  std::string function(const Syntax& call) {
    const std::string& name = call.text;
    const auto& parts = call.parts;
    const auto calling = [&](const std::string& callee) { return callee + "(" + arguments(call) + ")"; };
    if (isListed(name, "rand randn randint")) return draws(call);
    if (isListed(name, kInNumpy) || (!isComplex && isListed(name, kInNumpyForReals)))
      return calling("np." + name);
    if (isListed(name, "zeros ones eye")) return "np." + name + "(" + shape(parts) + ")";
    if (isListed(name, "solve inv") || (name == "norm" && parts.size() == 1 && !isComplex))
      return calling("np.linalg." + name);
    if (isListed(name, "min max")) return calling(extreme(name, parts.size()));
    if (name == "where") return choice(parts);
    if (name == "range") return "span(1, " + python(parts[0]) + ")";
    if (name == "sample") return "sample(" + python(parts[0]) + ", batch)";
    if (name == "vec") return calling("np.ravel");
    if (name == "logsumexp") return "log_sum_exp(*" + calling("np.ravel") + ")";
    if (name == "reshape")
      return "np.reshape(" + python(parts[0]) + ", " + shape(std::span(parts).subspan(1)) + ")";
    if (functionNamed(name, script_.genre)->scope != Function::kRules) return calling(name);
    return name + "(" + filled(parts[0], Size::vector(dimension_)) +
           (parts.size() > 1 ? ", " + python(parts[1]) : "") + ")";
  }

  const Script& script_;
  const Annotations& annotations_;
  int dimension_;
  std::string_view reserved_;
};

// The names that a problem's statement reads and assigns, but for the counters of its loops.
struct Usage {
  Names read, assigned;

  explicit Usage(const Statement& statement) { add(statement); }

  void add(const Statement& statement) {
    collectRead(statement.value, read);
    if (statement.target.form != Form::kName) collectRead(statement.target, read);
    if (statement.kind != Statement::kFor) assigned.insert(statement.name());
    for (const Statement& inner : statement.body) add(inner);
  }
};

bool meet(const Names& some, const Names& others) {
  return std::ranges::any_of(some, [&](const std::string& name) { return others.contains(name); });
}

// A name that has several values in turn is computed within the function, where each line meets the right
// one.
PythonLines problemLines(const Script& script, Printer& printer) {
  const std::vector<Usage> usages(script.statements.begin(), script.statements.end());
  PythonLines lines;
  Names varying{"x", "sample"};
  Names inside{"f", "h"};
  Names readInside;
  for (std::size_t at = 0; at < usages.size(); ++at) {
    const auto& [read, assigned] = usages[at];
    if (meet(read, varying)) {
      for (Names* names : {&varying, &inside}) names->insert(assigned.begin(), assigned.end());
    } else if (!assigned.contains("f") && !assigned.contains("h")) {
      printer.write(script.statements[at], lines.once);
    } else {
      varying.insert(assigned.begin(), assigned.end());
    }
  }
  for (std::size_t before = 0; std::exchange(before, inside.size()) != inside.size(); readInside.clear()) {
    for (const auto& [read, assigned] : usages) {
      if (!meet(assigned, inside) && !meet(assigned, readInside)) continue;
      inside.insert(assigned.begin(), assigned.end());
      readInside.insert(read.begin(), read.end());
    }
  }
  printer.isComplex = true;
  for (std::size_t at = 0; at < usages.size(); ++at) {
    if (meet(usages[at].assigned, inside)) printer.write(script.statements[at], lines.repeated);
  }
  return lines;
}

}  // namespace

std::string pythonName(const std::string& name, std::string_view reserved) {
  return isListed(name, reserved) || name.ends_with('_') ? name + '_' : name;
}

PythonLines pythonOf(const Script& script, const Annotations& annotations, int dimension,
                     std::string_view reserved) {
  Printer printer(script, annotations, dimension, reserved);
  if (script.genre == Genre::kProblem) return problemLines(script, printer);
  PythonLines lines;
  for (const Statement* statement : statementsOfStart(script)) printer.write(*statement, lines.once);
  for (const Statement& statement : script.statements) {
    if (statement.kind != Statement::kState) printer.write(statement, lines.repeated);
  }
  return lines;
}

}  // namespace hdlab::script
