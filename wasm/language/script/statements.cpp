// Cuts a text into lines, and reads them as statements and blocks.
#include <algorithm>
#include <span>

#include "language/script/expressions.hpp"

namespace hdlab::script {
namespace {

using formula::around;
using formula::isListed;

constexpr int kDeepestBlock = 30;
constexpr std::string_view kEnds = "end endif endwhile endfor";

// How many UTF-16 code units a byte of UTF-8 stands for.
int unitsOf(char byte) { return (byte & 0xc0) == 0x80 ? 0 : (byte & 0xf8) == 0xf0 ? 2 : 1; }

struct Line {
  std::string text;  // with spaces in place of comments
  int position = 0;
  int indent = 0;
};

// Whether a comma or an operator joins a line, which ends in `last`, to the rest of the text.
bool isJoined(const Line& line, char last, std::string_view rest) {
  const std::size_t next = rest.find_first_not_of(" \t\r\n");
  // Within square brackets a new line may be meant as a new row.
  const std::string_view goingOn = line.text.find('[') == std::string::npos ? ")+-*/@" : ")]";
  return (next != std::string_view::npos && goingOn.find(rest[next]) != std::string_view::npos) ||
         std::string_view(",+-*/@([").find(last) != std::string_view::npos;
}

// The first character of `rest`, with MATLAB's ~= as !=.
char respelled(std::string_view rest, int position) {
  if (rest.starts_with("~=")) return '!';
  if (rest.starts_with('~')) throw Error{"Write not in place of ~.", position};
  if (rest.starts_with("\\ "))
    throw Error{"Write solve(A, b) for the solution of a linear system.", position};
  return rest[0];
}

bool startsComment(char c, char last) { return c == '#' || (c == '%' && last == 0); }
int widthOf(char space) { return space == '\t' ? 4 : 1; }
int depthChange(char c) {
  return static_cast<int>(c == '(' || c == '[') - static_cast<int>(c == ')' || c == ']');
}

// A line goes on while a bracket is open and it is joined to the next. A semicolon ends it.
std::vector<Line> linesOf(std::string_view text) {
  std::vector<Line> lines(1);
  int position = 0;
  int depth = 0;
  char last = 0;  // of the line so far, other than spaces
  bool isComment = false;
  for (std::size_t at = 0; at < text.size(); position += unitsOf(text[at++])) {
    if (position > formula::kLongestFormula)
      throw Error{"The text is longer than the limit of 20,000 characters.", 0};
    char c = text[at];
    // After a colon, Python would take the next statement into the block.
    if (c == ';' && !isComment && depth <= 0 && last != 0 &&
        lines.back().text.find(':') == std::string::npos) {
      lines.push_back({"", position + 1, lines.back().indent});
      last = 0;
      continue;
    }
    if (c == '\n' && (depth <= 0 || !isJoined(lines.back(), last, text.substr(at)))) {
      if (last == 0) lines.pop_back();
      lines.push_back({"", position + 1});
      depth = 0;
      last = 0;
      isComment = false;
      continue;
    }
    isComment = c != '\n' && (isComment || startsComment(c, last));
    if (isComment) {
      lines.back().text.append(unitsOf(c), ' ');
      continue;
    }
    c = respelled(text.substr(at), position);
    if (std::string_view(" \t\r\n").find(c) == std::string_view::npos) last = c;
    if (last == 0) lines.back().indent += widthOf(c);
    depth += depthChange(c);
    lines.back().text += c;
  }
  if (last == 0) lines.pop_back();
  return lines;
}

class StatementParser final : public ExpressionParser {
 public:
  StatementParser(std::string_view text, Script& script) : ExpressionParser(script), lines_(linesOf(text)) {
    for (; open(); ++next_) hasEnds_ |= isListed(nextName(), kEnds);
    next_ = 0;
  }

  void readScript() {
    script_.statements = block(-1, 0);
    if (open()) throw Error{"This " + nextName() + " has no if, while or for before it.", in_.position()};
  }

 private:
  bool open() {
    if (next_ < lines_.size()) beginLine(lines_[next_].text, lines_[next_].position);
    return next_ < lines_.size();
  }

  void endLine() {
    if (in_.peek() == ')' || in_.peek() == ']') throw Error{"This bracket was never opened.", in_.position()};
    if (in_.peek() != 0) in_.fail("the end of the line");
    ++next_;
  }

  // Up to a line that closes it, or that is indented by no more than `outerIndent`.
  std::vector<Statement> block(int outerIndent, int depth) {
    if (depth > kDeepestBlock) throw Error{"Blocks are nested deeper than the limit of 30.", in_.position()};
    std::vector<Statement> statements;
    while (open() && lines_[next_].indent > outerIndent) {
      if (isListed(nextName(), kEnds) || isListed(nextName(), "else elif elseif")) break;
      if (takeKeyword("pass") && in_.peek() == 0) {
        endLine();
        continue;
      }
      open();
      statements.push_back(statement(depth));
    }
    return statements;
  }

  Statement statement(int depth) {
    const int position = in_.position();
    const std::string word = nextName();
    if (isListed(word, "state if while") && script_.genre == Genre::kProblem) {
      throw Error{"A problem has no " + word + ". For a choice, write where(test, a, b).", position};
    }
    if (takeKeyword("if")) return headed({Statement::kIf, position}, depth);
    if (takeKeyword("while")) return headed({Statement::kWhile, position}, depth);
    if (takeKeyword("for")) return headed(counting(position), depth);
    if (word == "state" && depth > 0)
      throw Error{"A state cannot be declared inside a block. Move it to the top.", position};
    return assignment(takeKeyword("state") ? Statement::kState : Statement::kAssignment);
  }

  Statement counting(int position) {
    Statement result{Statement::kFor, position, {Form::kName, in_.position(), takeName()}};
    if (result.name().empty() || !(in_.take('=') || takeKeyword("in")) || nextName() == "range")
      throw Error{"Write for j = 1..m. It counts from 1 to m, with both ends included.", position};
    refuseReserved(result.target);
    return result;
  }

  // As in Python, a colon opens a block that ends with its indentation, in a text that has no `end`.
  Statement headed(Statement result, int depth) {
    const int indent = lines_[next_].indent;
    result.value = expression();
    if (result.kind == Statement::kFor && result.value.form != Form::kRange)
      in_.fail("a range, as in for j = 1..m");
    script_.hasLoop |= result.kind != Statement::kIf;
    bool needsEnd = body(result.body, indent, depth);
    const auto follows = [&](std::string_view words) {
      return result.kind == Statement::kIf && open() && (needsEnd || lines_[next_].indent == indent) &&
             takeKeyword(words);
    };
    const bool isElse = follows("else");
    if (isElse ? takeKeyword("if") : follows("elif elseif")) {
      result.otherwise.push_back(headed({Statement::kIf, in_.position()}, depth + 1));
      return result;
    }
    if (isElse) needsEnd = body(result.otherwise, indent, depth);
    if (!needsEnd) return result;
    if (!open() || !takeKeyword(kEnds))
      throw Error{"This block has no end. Close it with a line that says end.", result.position};
    endLine();
    return result;
  }

  // True if an `end` must close it.
  bool body(std::vector<Statement>& statements, int indent, int depth) {
    const bool hasColon = in_.take(':');
    if (hasColon && in_.peek() != 0) {
      statements.push_back(assignment(Statement::kAssignment));
      return false;
    }
    takeKeyword("then do");
    const int position = in_.position();
    endLine();
    const bool isIndented = hasColon && !hasEnds_;
    const std::size_t first = next_;
    statements = block(isIndented ? indent : -1, depth + 1);
    if (isIndented && next_ == first)
      throw Error{"Indent the lines of this block, or close it with end.", position};
    return !isIndented;
  }

  void refuseReserved(const Syntax& name) const {
    const bool isPoint = name.text == "x" && script_.genre == Genre::kProblem;
    if (name.form == Form::kName && !isPoint && !isListed(name.text, "t n eps steps")) return;
    if (name.form != Form::kName && name.form != Form::kDimension)
      throw Error{"A line must begin with a name, or with a part of one such as x[i], and then =.",
                  name.position};
    throw Error{name.text + " is given, and cannot be assigned. Choose another name." +
                    (name.text == "eps" ? " It is the step size; to change it, start from s = eps." : ""),
                name.position};
  }

  Statement assignment(Statement::Kind kind) {
    Statement result{kind, in_.position()};
    Syntax& target = result.target = operand();
    if (target.form == Form::kName && in_.peek() == '(')
      throw Error{"Write " + target.text + "[i] for a part, with square brackets.", in_.position()};
    if (target.form == Form::kFunction && target.text == "layer" && kind != Statement::kState) {
      refuseReserved(target.parts[0]);
    } else {
      refuseReserved(target.form == Form::kIndexed && kind != Statement::kState ? target.parts[0] : target);
    }
    if (in_.peek() == '^' || in_.peek() == formula::kRaised)
      throw Error{"Write " + result.name() + " = … for its next value.", in_.position()};
    const char16_t sign = in_.peek();
    const bool isCompound =
        kind != Statement::kState && (in_.take("+=") || in_.take("-=") || in_.take("*=") || in_.take("/="));
    if (!isCompound && !in_.take(u'←') && !in_.take(":=") && !in_.take("<-"))
      in_.expect("=", "after the name");
    result.value = expression();
    if (isCompound) result.value = combined(target, static_cast<char>(sign), std::move(result.value));
    endLine();
    return result;
  }

  static Syntax combined(Syntax target, char sign, Syntax value) {
    const bool adds = sign == '+' || sign == '-';
    const int position = value.position;
    const bool isLoose =
        value.form >= Form::kRange || value.form == Form::kTerms || (!adds && value.form == Form::kFactors);
    if (isLoose) value = around({Form::kBrackets, position}, std::move(value));
    value.inverse = sign == '-' || sign == '/';
    value.joint = adds ? '\0' : sign;
    return around(around({adds ? Form::kTerms : Form::kFactors, position}, std::move(target)),
                  std::move(value));
  }

  std::vector<Line> lines_;
  std::size_t next_ = 0;
  bool hasEnds_ = false;
};

// A name's `number` is 1 where a bracket follows it.
void survey(const Syntax& syntax, Script& script) {
  for (const Syntax& part : syntax.parts) {
    const bool isOffset = syntax.form == Form::kTerms && &part != syntax.parts.data() && !part.inverse &&
                          part.form == Form::kName && part.text == "eps";
    if (isOffset)
      script.remarks.push_back(
          {"eps is the step size here. For a small offset, write a number such as 1e-8.", part.position});
    survey(part, script);
  }
  if (syntax.form == Form::kFunction || syntax.form == Form::kCall) {
    if (script.assigned.contains(syntax.text))
      throw Error{"This text assigns " + syntax.text +
                      ", so it cannot call the function of that name. Choose another name.",
                  syntax.position};
    script.called.insert(syntax.text);
  }
  if (syntax.form != Form::kName || script.assigned.contains(syntax.text)) return;
  auto known = std::ranges::find(script.freeNames, syntax.text, &FreeName::name);
  if (known == script.freeNames.end())
    known = script.freeNames.insert(known, {syntax.text, syntax.position, true});
  known->isAlwaysBeforeBracket &= syntax.number == 1;
}

void survey(const std::vector<Statement>& statements, Script& script) {
  for (const Statement& statement : statements) {
    survey(statement.value, script);
    if (statement.target.form != Form::kName) survey(statement.target, script);
    survey(statement.body, script);
    survey(statement.otherwise, script);
  }
}

}  // namespace

void collectAssigned(const std::vector<Statement>& statements, std::set<std::string>& names) {
  for (const Statement& statement : statements) {
    if (!statement.name().empty()) names.insert(statement.name());
    collectAssigned(statement.body, names);
    collectAssigned(statement.otherwise, names);
  }
}

void collectRead(const Syntax& syntax, std::set<std::string>& names) {
  if (syntax.form == Form::kName || syntax.form == Form::kFunction) names.insert(syntax.text);
  for (const Syntax& part : syntax.parts) collectRead(part, names);
}

void collectRead(std::span<const Statement> statements, std::set<std::string>& names) {
  for (const Statement& statement : statements) {
    collectRead(statement.value, names);
    if (statement.target.form != Form::kName) collectRead(statement.target, names);
    collectRead(statement.body, names);
    collectRead(statement.otherwise, names);
  }
}

std::vector<const Statement*> statementsOfStart(const Script& script) {
  std::set<std::string> states{"x"};
  for (const Statement& statement : script.statements) {
    if (statement.kind == Statement::kState) states.insert(statement.name());
  }
  std::set<std::string> read;
  std::vector<const Statement*> needed;
  for (std::size_t left = script.statements.size(); left > 0; --left) {
    const Statement* at = &script.statements[left - 1];
    std::set<std::string> assigned;
    collectAssigned({*at}, assigned);
    const auto isState = [&](const std::string& name) { return states.contains(name); };
    const auto wanted = std::ranges::find_if(
        assigned, [&](const std::string& name) { return read.contains(name) && !isState(name); });
    if (at->kind != Statement::kState && wanted == assigned.end()) continue;
    if (at->kind != Statement::kState && std::ranges::any_of(assigned, isState))
      throw Error{"A state below takes its first value from " + *wanted +
                      ", so these lines cannot also change x or a state. Move the state above them.",
                  at->position};
    collectRead({at, 1}, read);
    needed.insert(needed.begin(), at);
  }
  return needed;
}

Script parse(std::string_view text, Genre genre) {
  Script script{genre};
  StatementParser(text, script).readScript();
  collectAssigned(script.statements, script.assigned);
  survey(script.statements, script);
  return script;
}

LineAndColumn locate(std::string_view text, int position) {
  LineAndColumn place{1, 1};
  for (const char byte : text) {
    position -= unitsOf(byte);
    if (position < 0) break;
    place = byte == '\n' ? LineAndColumn{place.line + 1, 1}
                         : LineAndColumn{place.line, place.column + unitsOf(byte)};
  }
  return place;
}

std::string located(std::string_view text, const Error& error) {
  const auto [line, column] = locate(text, error.position);
  return "line " + std::to_string(line) + ", column " + std::to_string(column) + ": " + error.message;
}

}  // namespace hdlab::script
