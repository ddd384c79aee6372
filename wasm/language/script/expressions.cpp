#include "language/script/expressions.hpp"

#include <numbers>

#include "language/script/functions.hpp"
#include "math/pack.hpp"

namespace hdlab::script {
namespace {

using namespace formula;

constexpr std::string_view kKeywords =
    "state if elif elseif else end endif endwhile endfor while for in and or not then do";
constexpr int kMostSuffixes = 8;
constexpr std::size_t kLongestName = 60;

constexpr auto kHints = std::to_array<Hint>(
    {{u"=", " Write == to compare, and one assignment on each line."},
     {u":", " Write a range as 1..n. Indices count from 1, and both ends are included."},
     {u";", " Write one statement on each line, and a matrix as [[1, 2], [3, 4]]."},
     {u",", " Decimals take a point, as in 0.5, and each line assigns one name."},
     {u"%", " Write mod(a, b) for a remainder, and # before a comment."},
     {u"&|!", " Write and, or and not."},
     {u"/", " Write # before a comment, and floor(a / b) for a whole quotient."},
     {u"\\", " Write solve(A, b) for the solution of a linear system."},
     {u"{}", " Blocks need no braces. They close with end."},
     {u".",
      " Write functions before their arguments, as in sum(v) and dot(u, v). Assigning a value copies it."},
     {u"?", " Write where(test, a, b)."},
     {u"⟨", " Write dot(u, v) for an inner product."}});

struct Advice {
  std::string_view names;
  const char* text;
};

constexpr auto kForeignWords = std::to_array<Advice>(
    {{"def function return import",
      "The text is the body of one step, with no heading or return. The value of x at its end is the next "
      "iterate."},
     {"break continue", "Put the reason to stop into the loop's test, as in while a > b and j < 20."},
     {"print disp", "The Step view shows each line with its numbers, and the chart can plot any of them."},
     {"None self", "To keep a value from step to step, write state v = 0."}});

constexpr auto kForeignFunctions =
    std::to_array<Advice>({{"arange linspace", "Write range(m) for 1, …, m, or a..b."},
                           {"size shape", "Write length(v), rows(A) or cols(A)."},
                           {"gradient grad_f gradf df", "Write grad(x)."},
                           {"transpose", "Write A'."},
                           {"any all", "Write max(test) for any, and min(test) for all."},
                           {"normal standard_normal uniform", "Write randn(m) or rand(m)."},
                           {"concatenate hstack vstack", "Write concat(u, v)."}});

}  // namespace

Error unknownFunction(const std::string& name, int position, Genre genre) {
  for (const auto& [names, text] : kForeignFunctions) {
    if (isListed(name, names)) return {'"' + name + "\" is an unknown function. " + text, position};
  }
  if (const Function* other = functionNamed(name, genre == Genre::kRule ? Genre::kProblem : Genre::kRule)) {
    return {std::string(other->name()) + " can be used only in a " +
                (genre == Genre::kRule ? "problem." : "rule."),
            position};
  }
  std::string_view nearest = "sum";
  const auto consider = [&](std::string_view known) {
    if (misspellingCost(name, known) < misspellingCost(name, nearest)) nearest = known;
  };
  for (const Function& function : functions()) {
    if (function.isIn(genre)) consider(function.name());
  }
  for (const Builtin& builtin : builtins()) consider(builtin.name());
  const bool isNear = misspellingCost(name, nearest) <= (name.size() > 3 ? 4 : 1);
  return {'"' + name + "\" is an unknown function. " +
              (isNear ? "Did you mean " + std::string(nearest) + "? " : "") + "For a product, write " + name +
              " * (…).",
          position};
}

void ExpressionParser::beginLine(std::string_view line, int position) {
  in_ = Scanner(line, position, "line", kHints);
}

std::string ExpressionParser::takeName() {
  if (in_.take(u'∇')) {
    if (in_.take('k')) return "gradk";
    in_.expect("f", "or \"k\" after ∇");
    return "grad";
  }
  if (!isLetter(in_.peek())) return "";
  const int position = in_.position();
  std::string name;
  for (char16_t next = in_.raw(); isLetter(next) || isDigit(next) || next == '_'; next = in_.raw()) {
    in_.take(next);
    if (next != '_' || in_.raw() != '{') {
      name += utf8Of(next);
      continue;
    }
    in_.take('{');
    name += in_.takeDigits();
    if (!in_.take('}'))
      throw Error{"A name holds its present value. Write x for the iterate, and x[i] for a coordinate.",
                  position};
  }
  if (name.size() > kLongestName)
    throw Error{"This name is longer than the limit of 60 characters.", position};
  return name == "ε" ? "eps" : name;
}

std::string ExpressionParser::nextName() {
  const int start = in_.mark();
  std::string name = takeName();
  in_.moveTo(start);
  return name;
}

bool ExpressionParser::takeKeyword(std::string_view words) {
  return isLatin(in_.peek()) && isListed(nextName(), words) && !takeName().empty();
}

Syntax ExpressionParser::expression() { return chainOf(Form::kOr, "or"); }

Syntax ExpressionParser::chainOf(Form form, std::string_view word) {
  Syntax chain{form, in_.position()};
  do {
    chain.parts.push_back(form == Form::kOr ? chainOf(Form::kAnd, "and") : negation());
  } while (takeKeyword(word) || in_.take(form == Form::kOr ? "||" : "&&"));
  return std::move(chain.parts.size() == 1 ? chain.parts[0] : chain);
}

Syntax ExpressionParser::negation() {
  const int position = in_.position();
  if (!takeKeyword("not")) return comparison();
  const Nested nested(*this);
  return around({Form::kNot, position}, negation());
}

Syntax ExpressionParser::comparison() {
  const auto takeSign = [&]() -> std::string {
    if (in_.take(u'≤')) return "<=";
    if (in_.take(u'≥')) return ">=";
    if (in_.take(u'≠')) return "!=";
    for (const char* sign : {"<=", ">=", "==", "!=", "<", ">"}) {
      if (in_.take(sign)) return sign;
    }
    return "";
  };
  Syntax left = range();
  const int position = in_.position();
  std::string sign = takeSign();
  if (sign.empty()) return left;
  Syntax result = around(around({Form::kComparison, position, std::move(sign)}, std::move(left)), range());
  if (const int next = in_.position(); !takeSign().empty())
    throw Error{"Comparisons cannot be chained. Write a < b and b < c.", next};
  return result;
}

Syntax ExpressionParser::range() {
  Syntax from = terms();
  const int position = from.position;
  return in_.take("..") ? around(around({Form::kRange, position}, std::move(from)), terms())
                        : std::move(from);
}

bool ExpressionParser::operandFollows() {
  const char16_t next = in_.peek();
  if (next == '\\' || next == '{' || (next == '|' && in_.raw(1) == '|' && in_.raw(2) == ' ')) return false;
  return next == u'∇' || (Parser::operandFollows() && !(isLatin(next) && isListed(nextName(), kKeywords)));
}

Syntax ExpressionParser::normInBars(int position, bool isTwoBars) {
  const Nested nested(*this, true);
  Syntax norm = around({Form::kFunction, position, "norm"}, terms());
  if (!(isTwoBars ? in_.take("||") : in_.take(u'‖'))) in_.fail("double bars to close the norm");
  if (in_.take('_')) norm.parts.push_back(orderOfNorm(true));
  return norm;
}

Syntax ExpressionParser::operand() {
  Syntax result = atom();
  for (int count = 0; result.form != Form::kNumber; ++count) {
    const int position = in_.position();
    if (count > kMostSuffixes) throw Error{"There are too many indices and transposes in a row.", position};
    const bool isDotted =
        in_.raw() == '.' && (in_.raw(1) == '\'' || (in_.raw(1) == 'T' && !isLetter(in_.raw(2))));
    const bool isRaised = in_.raw() == kRaised && in_.raw(2) == 'T' && in_.raw(3) == '}';
    if (isDotted || isRaised || in_.raw() == '\'') {
      in_.moveTo(in_.mark() + (isDotted ? 2 : isRaised ? 4 : 1));
      result = around({Form::kTranspose, position}, std::move(result));
    } else if (in_.raw(-1) != ' ' && in_.take('[')) {
      result = around(around({Form::kIndexed, position}, std::move(result)), index());
      if (in_.take(',')) result.parts.push_back(index());
      in_.expect("]", "to close the bracket");
    } else {
      break;
    }
  }
  return result;
}

Syntax ExpressionParser::index() {
  const int position = in_.position();
  if (!in_.take(':')) return inner();
  if (in_.peek() == ',' || in_.peek() == ']') return {Form::kAll, position};
  throw Error{"Write a range as 1..n. Indices count from 1, and both ends are included.", position};
}

Syntax ExpressionParser::atom() {
  const int position = in_.position();
  if (in_.take('[')) return list(position);
  if (in_.take(u'∞')) return {Form::kNumber, position, "inf", kInfinity};
  const char16_t next = in_.peek();
  if (isLetter(next) || next == u'∇') return named(position);
  const bool isNumber = isDigit(next) || (next == '.' && isDigit(in_.raw(1)));
  if (!isNumber && std::u16string_view(u"(|‖").find(next) == std::u16string_view::npos)
    in_.fail("a number, a name or a bracket");
  return Parser::operand();
}

Syntax ExpressionParser::list(int position) {
  Syntax result{Form::kList, position};
  const Error withoutCommas{
      "Square brackets make a list, with commas between its entries. To group, use round brackets.",
      position};
  for (int at = 0;; ++at) {
    const char16_t c = in_.raw(at);
    if (c == ' ' && isDigit(in_.raw(at - 1)) && isDigit(in_.raw(at + 1))) throw Error(withoutCommas);
    if (!isDigit(c) && c != ' ' && c != '.' && c != '-') break;
  }
  do {
    if (in_.peek() == ']' && !result.parts.empty()) break;
    result.parts.push_back(inner());
  } while (in_.take(','));
  in_.expect("]", "to close the bracket");
  const Syntax& first = result.parts[0];
  if (result.parts.size() == 1 && (first.form == Form::kTerms || first.form == Form::kFactors))
    throw Error(withoutCommas);
  return result;
}

// Whether the bracket that opens here holds several values.
bool ExpressionParser::commaFollows() {
  int depth = 0;
  for (int at = 0; in_.raw(at) != 0; ++at) {
    const char16_t c = in_.raw(at);
    depth += static_cast<int>(c == '(' || c == '[') - static_cast<int>(c == ')' || c == ']');
    if (depth == 0 || (depth == 1 && c == ',')) return depth == 1 || at == 1;
  }
  return false;
}

Syntax ExpressionParser::named(int position) {
  if (nextName() == "end")
    throw Error{"The word end only closes a block. The last entry of x is x[n].", position};
  if (isListed(nextName(), kKeywords))
    throw Error{"The word " + nextName() + " cannot stand here.", position};
  std::string name = takeName();
  bool isFromLibrary = false;
  for (;
       in_.raw() == '.' && isLatin(in_.raw(1)) && (isLibrary(name) || name == "random") && in_.raw(1) != 'T';
       isFromLibrary = true) {
    in_.take('.');
    name = takeName();
  }
  for (const auto& [names, text] : kForeignWords) {
    if (isListed(name, names)) throw Error{"There is no " + name + " here. " + text, position};
  }
  if (name == "n") return {Form::kDimension, position, name};
  if (name == "pi" || name == "π") return {Form::kNumber, position, "pi", std::numbers::pi};
  if (isListed(name, "inf Inf")) return {Form::kNumber, position, "inf", kInfinity};
  if (isListed(name, "true True")) return numeral("1", position);
  if (isListed(name, "false False")) return numeral("0", position);
  if (in_.peek() != '(') return {Form::kName, position, name};
  if (isFromLibrary && isListed(name, "array asarray copy")) return Parser::operand();
  if (isFromLibrary && isListed(name, "min max") && commaFollows()) {
    throw Error{"NumPy would take the second argument as an axis. Write " + name +
                    "(v) for one entry of all, or " + name +
                    "(a, b) without a prefix to compare entry by entry.",
                position};
  }
  if (functionNamed(name, script_.genre) != nullptr || elementwiseNamed(name) != nullptr)
    return applied(name, position);
  if (!isFromLibrary && name.size() == 1 && name[0] >= 'A' && name[0] <= 'Z' && commaFollows())
    throw Error{"Write " + name + "[i, j] for an entry, with square brackets.", position};
  if (isFromLibrary || commaFollows()) throw unknownFunction(name, position, script_.genre);
  return {.form = Form::kName, .position = position, .text = name, .number = 1};
}

namespace {

struct Arity {
  int least, most;
  std::string_view arguments;
};

Arity arityOf(const Function* function, const Builtin* builtin) {
  if (function != nullptr) return {function->least, function->most, function->arguments};
  const Arguments arguments = builtin->arguments;
  if (arguments == Arguments::kOne || arguments == Arguments::kBaseOfSquare) return {1, 1, "v"};
  return {2, arguments == Arguments::kTwoOrMore ? kLongestFormula : 2, "a, b"};
}

}  // namespace

Syntax ExpressionParser::applied(const std::string& name, int position) {
  const Function* function = functionNamed(name, script_.genre);
  const Builtin* builtin = function != nullptr ? nullptr : elementwiseNamed(name);
  Syntax call{function != nullptr ? Form::kFunction : Form::kCall, position,
              std::string(function != nullptr ? function->name() : name), 0, builtin};
  in_.take('(');
  const bool hasTuple = isListed(name, "zeros ones") && in_.peek() == '(' && commaFollows() && in_.take('(');
  while (!in_.take(')')) {
    if (!call.parts.empty()) in_.expect(",", "or \")\" after the argument");
    if (nextName() == "ord" && takeKeyword("ord")) in_.expect("=", "after ord");
    if (nextName() == "axis")
      throw Error{"There is no axis. Write rowsums(A) or colsums(A).", in_.position()};
    call.parts.push_back(inner());
  }
  if (hasTuple) in_.expect(")", "after the sizes");
  const auto [least, most, wanted] = arityOf(function, builtin);
  if (std::ssize(call.parts) < least || std::ssize(call.parts) > most) {
    throw Error{
        "This call has the wrong number of arguments. Write " + name + "(" + std::string(wanted) + ").",
        position};
  }
  if (function != nullptr || builtin->build != nullptr) return call;
  Syntax exponent = least == 1 ? numeral("2", position) : grouped(std::move(call.parts[1]));
  return grouped(powerOf(grouped(std::move(call.parts[0])), std::move(exponent)));
}

}  // namespace hdlab::script
