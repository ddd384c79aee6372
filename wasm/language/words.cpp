#include "language/words.hpp"

#include <algorithm>
#include <numeric>

#include "language/syntax.hpp"

namespace hdlab::formula {
namespace {

constexpr std::string_view kLibraries =
    "np numpy jnp jax math Math torch nn functional F tf linalg LA scipy special sp sympy";
constexpr std::size_t kLongestQuoted = 20;

struct Advice {
  std::string_view names;
  const char* text;
};

// Words that are known from elsewhere, but mean different things there or have no meaning here.
constexpr auto kAdvice = std::to_array<Advice>(
    {{"lg", "Write log10 or log2."},
     {"sh ch th", "Write sinh, cosh or tanh, or put * between the letters."},
     {"sq", "Write sqrt(x) or x^2, or put * between the letters."},
     {"xi", "Write x_i for a coordinate, x*i for a product, or ξ for a parameter."},
     {"acot arccot", "Write atan(1/x) or pi/2 - atan(x), which differ for negative x."},
     {"sinc", "Write sin(x)/x or sin(pi x)/(pi x)."},
     {"round", "Write floor(x + 1/2)."},
     {"mod rem fmod", "For a remainder write a - b floor(a/b)."},
     {"heaviside step", "Write (1 + sign(x))/2."},
     {"end len length numel size", "The dimension is n, and the last coordinate is x[n]."},
     {"for range", "Write a sum as sum(i=1..n, x[i]^2), with indices from 1."},
     {"if else where cases begin", "There are no conditions. Use min, max, relu or sign."},
     {"langle", "For an inner product write dot(x, x)."}});

std::string lowered(std::string word) {
  for (char& c : word) c = isLatin(c) ? static_cast<char>(c | 0x20) : c;
  return word;
}

// The fewest letters to put in, take out or change.
int editDistance(std::string_view a, std::string_view b) {
  std::vector<int> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    int diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const int changed = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({changed, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

// The function's name to which `cost` gives the least.
template <class Cost>
std::string cheapestName(Cost cost) {
  std::string_view best = builtins()[0].name();
  for (const Builtin& builtin : builtins()) {
    for (std::string_view names = builtin.names; !names.empty();) {
      const std::string_view name = takeListed(names);
      if (cost(name) < cost(best)) best = name;
    }
  }
  return std::string(best);
}

// The longest name of a function within the word, or "".
std::string nameWithin(const std::string& word) {
  const std::string name = cheapestName(
      [&](std::string_view name) { return word.find(name) == std::string::npos ? 0 : -std::ssize(name); });
  return word.find(name) == std::string::npos ? "" : name;
}

std::string unknownFunction(const std::string& word, bool mayBeProduct) {
  const std::string lower = lowered(word);
  const std::string within = nameWithin(lower);
  const std::string lead = '"' + word + "\" is an unknown function. ";
  if (mayBeProduct && !within.empty() && lower.ends_with(within) && lower.size() <= within.size() + 2) {
    return lead + "Did you mean " + word.substr(0, word.size() - within.size()) + "*" + within + "(…)?";
  }
  const auto cost = [&](std::string_view name) { return misspellingCost(lower, name); };
  return lead + "The nearest name is " + cheapestName(cost) + "." +
         (mayBeProduct ? " For a product, put * before the bracket." : "");
}

// Why the letters cannot be taken as a product, or "".
std::string objectionTo(const std::string& word, bool isName, bool beforeBracket) {
  const std::string quoted = word.substr(0, kLongestQuoted);
  const std::string lower = lowered(word);
  for (const auto& [names, text] : kAdvice) {
    if (isListed(lower, names))
      return '"' + word + "\" is not a function or a name that formulas have. " + text;
  }
  if (isName || (beforeBracket && word.size() >= 3)) return unknownFunction(quoted, !isName);
  if (word.size() < 3) return "";
  if (const std::string name = nameWithin(lower); !name.empty()) {
    return '"' + quoted + "\" is unknown. A function needs brackets, as in " + name +
           "(x), and a product needs *.";
  }
  const auto others = std::ranges::count_if(word, [](char c) { return c < 'x'; });
  if (others - (word.find("pi") == std::string::npos ? 0 : 1) < 3) return "";
  return '"' + quoted + "\" is unknown. A parameter is one letter; for a product, put * between the letters.";
}

// A function's name may end in digits, as log10 and log1p do.
void takeRestOfName(Scanner& in, std::string& word) {
  std::string whole = word;
  int length = 0;
  for (; isDigit(in.raw(length)) || isLatin(in.raw(length)); ++length)
    whole += static_cast<char>(in.raw(length));
  if (length == 0 || builtinNamed(lowered(whole)) == nullptr) return;
  in.take(std::string_view(whole).substr(word.size()));
  word = whole;
}

}  // namespace

bool isLibrary(std::string_view prefix) { return isListed(prefix, kLibraries); }

int misspellingCost(std::string_view typed, std::string_view name) {
  return 2 * editDistance(typed, name) - (std::ranges::is_permutation(typed, name) ? 3 : 0);
}

Word takeWord(Scanner& in) {
  const int start = in.mark();
  const int position = in.position();
  const bool isCommand = in.take('\\');
  bool isName = isCommand;
  std::string word = in.takeWord();
  for (; in.raw() == '.' && isLatin(in.raw(1)) && isLibrary(word); isName = true) {
    in.take('.');
    word = in.takeWord();
  }
  if (word.empty())
    throw Error{"Expected a LaTeX command here, such as \\frac{a}{b} or \\mathbf{x}.", position};
  if (word.size() > 1) takeRestOfName(in, word);
  const std::string lower = lowered(word);
  if (const Builtin* function = builtinNamed(lower)) return {Word::kFunction, lower, function, isCommand};
  if (lower == "pi") return {Word::kPi};
  if (lower == "e" && isName) return {Word::kEuler};
  if (isListed(lower, "inf infinity")) return {Word::kInfinite};
  const int end = in.mark();
  const bool beforeBracket = in.peek() == '(' || in.peek() == '{' ||
                             (in.peek() == '[' && !word.ends_with('x') && !word.ends_with('p'));
  const char16_t greek =
      isName || word == "xi" || (beforeBracket && word.size() >= 3) ? u'\0' : greekLetter(word);
  if (greek != 0) return {Word::kGreek, utf8Of(greek)};
  if (std::string objection = objectionTo(word, isName, beforeBracket); !objection.empty()) {
    throw Error{std::move(objection), position};
  }
  in.moveTo(start);
  return {.kind = Word::kLetters, .end = end};
}

}  // namespace hdlab::formula
