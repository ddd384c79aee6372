#include "language/upgrade.hpp"

#include <nlohmann/json.hpp>
#include <optional>

#include "language/python.hpp"
#include "language/scanner.hpp"

namespace hdlab::formula {
namespace {

// Engine 1 took these wherever they began, in this order.
constexpr std::string_view kFunctions =
    "abs sqrt cbrt expm1 exp log1p log10 log2 log ln sinh cosh tanh sin cos tan atan min max norm sum prod";

// Goes through the tokens as engine 1 did, and writes out each * and abs.
class Rewriter {
 public:
  Rewriter(std::string_view text, Variable variable) : in_(text), vector_(static_cast<char>(variable)) {}

  // Nothing, if the text has what engine 1 refused.
  std::optional<std::string> read() {
    for (copy(0, in_.mark()); in_.peek() != 0;) {
      if (!token()) return std::nullopt;
    }
    return out_;
  }

 private:
  void copy(int from, int to) { out_ += in_.typed(from, to); }

  void startOperand() {
    if (!afterOperand_) return;
    out_.erase(out_.find_last_not_of(' ') + 1);
    out_ += '*';
  }

  bool takeFunction() {
    for (std::string_view names = kFunctions; !names.empty();) {
      if (in_.take(takeListed(names))) return true;
    }
    return false;
  }

  bool takeOperator() {
    const int start = in_.mark();
    const char16_t c = in_.peek();
    const bool isPower = in_.take('^') || in_.take("**");
    if (!isPower && !in_.take("..") && !(isListed(utf8Of(c), "+ - * / , =") && in_.take(c))) return false;
    if (isPower || start == exponentStart_) exponentStart_ = in_.mark();
    return true;
  }

  bool token() {
    const int start = in_.mark();
    const char16_t c = in_.peek();
    if (c == '|') return bar();
    bool endsOperand = true;
    if (in_.take(kRaised)) {
      if (!in_.take('{') || in_.takeDigits().empty() || !in_.take('}')) return false;
    } else if (!in_.takeNumber().empty()) {
      if (afterOperand_ && (c == '.' || start == numberEnd_ || start == letterEnd_)) return false;
      startOperand();
      numberEnd_ = in_.mark();
    } else if (isLetter(c)) {
      return name();
    } else if (in_.take(')') || in_.take(']') || in_.take('}')) {
      if (open_.empty()) return false;
      open_.pop_back();
    } else if (in_.take('(') || in_.take(u'√')) {
      startOperand();
      if (c == '(') open_ += '(';
      endsOperand = false;
    } else {
      if (!takeOperator()) return false;
      endsOperand = false;
    }
    afterOperand_ = endsOperand;
    copy(start, in_.mark());
    return true;
  }

  bool bar() {
    const int start = in_.mark();
    in_.take('|');
    const bool closes = afterOperand_ && open_.ends_with('|');
    if (closes) {
      open_.pop_back();
    } else {
      startOperand();
      open_ += '|';
    }
    out_ += closes ? ")" : "abs(";
    afterOperand_ = closes;
    copy(start + 1, in_.mark());
    return true;
  }

  bool name() {
    const int start = in_.mark();
    const char16_t c = in_.peek();
    startOperand();
    afterOperand_ = true;
    if (in_.take("pi")) {
      letterEnd_ = start + 2;
    } else if (takeFunction()) {
      if (in_.peek() != '(') return false;
      afterOperand_ = false;
    } else if (in_.take(c) && c == static_cast<char16_t>(vector_)) {
      takeIndex();
    } else {
      letterEnd_ = start + 1;
      // Now a transpose, and a misspelled e.
      const bool isBase = in_.peek() == '^' || (in_.peek() == '*' && in_.raw(1) == '*');
      if ((c == 'T' && start == exponentStart_) || (c == 'E' && isBase)) {
        out_ += '(' + utf8Of(c) + ')';
        copy(start + 1, in_.mark());
        return true;
      }
    }
    copy(start, in_.mark());
    return true;
  }

  void takeIndex() {
    const bool subscript = in_.raw() == '_' && in_.take('_');
    if (!in_.takeDigits().empty()) return;
    if (in_.take('[') || (subscript && in_.take('{'))) {
      open_ += '(';
      afterOperand_ = false;
    } else if (subscript) {
      letterEnd_ = in_.mark() + 1;
      in_.takeLetter();
    }
  }

  Scanner in_;
  char vector_;
  std::string out_;
  std::string open_;  // the brackets and bars around the present place
  bool afterOperand_ = false;
  // Marks of the latest of each.
  int numberEnd_ = -1;
  int letterEnd_ = -1;
  int exponentStart_ = -1;
};

std::optional<Formula> parsed(std::string_view text, Variable variable) {
  try {
    return parse(text, variable);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void upgradeField(Json& owner, const char* field, Variable variable) {
  if (!owner.contains(field) || !owner[field].is_string()) return;
  owner[field] = upgraded(owner[field].get_ref<const std::string&>(), variable);
}

}  // namespace

std::string upgraded(std::string_view text, Variable variable) {
  std::optional<std::string> written;
  try {
    written = Rewriter(text, variable).read();
  } catch (const Error&) {
    return std::string(text);
  }
  const std::optional<Formula> meant = written ? parsed(*written, variable) : std::nullopt;
  if (!meant) return std::string(text);
  const std::optional<Formula> now = parsed(text, variable);
  const bool isAlike = now && now->parameters == meant->parameters && pythonOf(*now) == pythonOf(*meant);
  std::string result = isAlike ? std::string(text) : *written;
  // Engine 1 ran a constant too.
  if (variable != Variable::kNone && !meant->hasCoordinate)
    result += std::string(" + 0*") + static_cast<char>(variable);
  return result;
}

void upgradeFormulas(Json& document) {
  upgradeField(document["objective"], "expression", Variable::kPosition);
  upgradeField(document["objective"], "minimum", Variable::kNone);
  for (Json& method : document["methods"]) {
    if (method.contains("kinetic")) upgradeField(method["kinetic"], "expression", Variable::kMomentum);
  }
}

}  // namespace hdlab::formula
