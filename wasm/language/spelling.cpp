#include "language/spelling.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "language/syntax.hpp"

namespace hdlab::formula {
namespace {

constexpr char16_t kUnreadable = 0xfffd;

struct Lookalikes {
  std::u16string_view typed;
  std::u16string_view plain;
};

constexpr auto kLookalikes = std::to_array<Lookalikes>(
    {{u"\t\n\r~\u00a0\u2002\u2003\u2005\u2006\u2009\u200a\u200b\u202f\u205f\u2061\u2062\u3000\ufeff", u" "},
     {u"−–—‐‑", u"-"},
     {u"×·⋅∗∙•", u"*"},
     {u"÷∕⁄", u"/"},
     {u"ˆ", u"^"},
     {u"∣", u"|"},
     {u"∥", u"‖"},
     {u"’′", u"'"},
     {u"ℎ", u"h"},
     {u"ℯⅇ", u"e"},
     {u"\u00b5", u"μ"},
     {u"ϵ", u"ε"},
     {u"ϑ", u"θ"},
     {u"ϕ", u"φ"},
     {u"ϱ", u"ρ"},
     {u"∑", u"\\sum "},
     {u"∏", u"\\prod "},
     {u"½", u"\\frac12 "},
     {u"⅓", u"\\frac13 "},
     {u"¼", u"\\frac14 "},
     {u"¾", u"\\frac34 "}});

// The same characters raised or lowered, and on the line.
constexpr Lookalikes kSuperscripts{u"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜⁱʲᵏᵐⁿᵖˣʸᶻᵀ", u"0123456789+-()abcijkmnpxyzT"};
constexpr Lookalikes kSubscripts{u"₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₘₙₚ", u"0123456789+-=ijkmnp"};

struct Command {
  std::string_view names;
  std::u16string_view plain;
};

constexpr auto kCommands = std::to_array<Command>(
    {{"left right big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr quad qquad displaystyle "
      "textstyle limits nolimits rm , ; : ! ( ) [ ]",
      u" "},
     {"cdot times ast", u"*"},
     {"div", u"/"},
     {"{ lbrace", u"("},
     {"} rbrace", u")"},
     {"lbrack", u"["},
     {"rbrack", u"]"},
     {"vert rvert", u"|"},
     {"lvert", u"\ue001"},
     {"| Vert lVert rVert", u"‖"},
     {"lfloor", u" floor("},
     {"lceil", u" ceil("},
     {"rfloor rceil", u")"},
     {"infty", u"∞"},
     {"top intercal", u"T"},
     {"coloneqq", u"="}});

// Commands that only choose the type of the word in their braces.
constexpr std::string_view kUpright = "operatorname mathrm mathit mathsf text textrm";
constexpr std::string_view kBold = "mathbf boldsymbol bm vec";

// In the order of their code points, from α.
constexpr std::string_view kGreekNames =
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma "
    "tau upsilon phi chi psi omega";

// Unicode has the alphabets over again in bold, italic and other faces, and ASCII in full width.
char16_t unstyled(char32_t code) {
  if (code >= 0x1d400 && code < 0x1d6a4) {
    const char32_t place = (code - 0x1d400) % 52;
    return static_cast<char16_t>(place < 26 ? 'A' + place : 'a' + place - 26);
  }
  if (code >= 0x1d6a8 && code < 0x1d7ca) {
    return u"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΘΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂εθκφρϖ"[(code - 0x1d6a8) % 58];
  }
  if (code >= 0x1d7ce && code < 0x1d800) return static_cast<char16_t>('0' + (code - 0x1d7ce) % 10);
  if (code > 0xff00 && code < 0xff5f) return static_cast<char16_t>(code - 0xff00 + ' ');
  const bool isControl = code < ' ' && code != '\t' && code != '\n' && code != '\r';
  return isControl || code > 0xffff || (code >= 0xd800 && code < 0xf900) ? kUnreadable
                                                                         : static_cast<char16_t>(code);
}

Spelling decoded(std::string_view utf8) {
  Spelling out;
  int unit = 0;
  for (std::size_t at = 0; at < utf8.size();) {
    if (out.text.size() == kLongestFormula) {
      throw Error{"The formula is longer than the limit of 20,000 characters.", unit};
    }
    out.origins.push_back({unit, static_cast<int>(at)});
    const auto lead = static_cast<unsigned char>(utf8[at++]);
    const int length = std::countl_one(lead);
    char32_t code = lead & (0x7fU >> length);
    int read = 1;
    for (; read < length && at < utf8.size() && (utf8[at] & 0xc0) == 0x80; ++read) {
      code = code << 6 | (utf8[at++] & 0x3f);
    }
    out.text.push_back(length == 0 || (read == length && code >= 0x80) ? unstyled(code) : kUnreadable);
    unit += code > 0xffff ? 2 : 1;
  }
  out.origins.push_back({unit, static_cast<int>(utf8.size())});
  return out;
}

class Speller {
 public:
  explicit Speller(std::string_view utf8) : in_(decoded(utf8)) {}

  Spelling read() {
    blankFrame();
    while (at_ < in_.text.size()) {
      start_ = at_;
      if (!script(kSuperscripts, kRaised) && !script(kSubscripts, '_') && !command()) character();
    }
    out_.origins.push_back(in_.origins.back());
    return std::move(out_);
  }

 private:
  char16_t next() const { return at_ < in_.text.size() ? in_.text[at_] : u'\0'; }
  bool take(char16_t c) { return next() == c && ++at_ > 0; }

  void put(char16_t c) {
    out_.text.push_back(c);
    out_.origins.push_back(in_.origins[start_]);
  }
  void put(std::u16string_view text) {
    for (const char16_t c : text) put(c);
  }

  std::string takeWord() {
    std::string word;
    while (isLatin(next())) word += static_cast<char>(in_.text[at_++]);
    return word;
  }

  // The dollars around LaTeX, and the semicolon that ends a line of code.
  void blankFrame() {
    std::u16string& text = in_.text;
    const std::size_t first = text.find_first_not_of(u" \t\n\r");
    const std::size_t last = text.find_last_not_of(u" \t\n\r");
    if (first == last) return;
    if (text[first] == '$' && text[last] == '$') std::ranges::replace(text, u'$', u' ');
    if (text[last] == ';' && text[last - 1] != '\\') text[last] = ' ';
  }

  void character() {
    const char16_t c = in_.text[at_++];
    // Values are numbers, so MATLAB's .* ./ .^ are the plain operators.
    if (c == '.' && (next() == '*' || next() == '/' || next() == '^')) return put(' ');
    for (const auto& [typed, plain] : kLookalikes) {
      if (typed.find(c) != std::u16string_view::npos) return put(plain);
    }
    put(c);
  }

  bool script(const Lookalikes& script, char16_t mark) {
    const auto place = [&] { return next() < 0x80 ? std::u16string_view::npos : script.typed.find(next()); };
    if (place() == std::u16string_view::npos) return false;
    put(mark);
    put('{');
    for (; place() != std::u16string_view::npos; start_ = ++at_) put(script.plain[place()]);
    start_ = at_ - 1;
    put('}');
    return true;
  }

  bool command() {
    if (!take('\\')) return false;
    std::string name = takeWord();
    if (name.empty() && next() != 0) name = utf8Of(in_.text[at_++]);
    if (name == " ") name = ",";
    if (name == "left" && take('|')) name = "lvert";
    const bool isBold = isListed(name, kBold);
    if ((isBold || isListed(name, kUpright)) && (take('{') || take(' '))) {
      name = takeWord();
      take('}');
      if (name.size() == 1) {
        put(' ');
        put(static_cast<char16_t>(name[0]));
        put(isBold ? kVectorMark : u' ');
        return true;
      }
    }
    const auto found =
        std::ranges::find_if(kCommands, [&](const Command& c) { return isListed(name, c.names); });
    if (found != kCommands.end()) {
      put(found->plain);
    } else if (const char16_t letter = greekLetter(name)) {
      put(letter);
    } else {
      put('\\');
      for (const char c : name) put((c & 0x80) != 0 ? kUnreadable : static_cast<char16_t>(c));
      put(' ');
    }
    return true;
  }

  Spelling in_;
  Spelling out_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;  // of what is being spelled
};

}  // namespace

Spelling plainSpelling(std::string_view utf8) { return Speller(utf8).read(); }

char16_t greekLetter(std::string_view name) {
  if (isListed(name, "varepsilon vartheta varphi varrho")) name.remove_prefix(3);
  if (name == "eps") name = "epsilon";
  if (name.size() < 2) return 0;
  const bool isCapital = name[0] <= 'Z';
  char16_t letter = isCapital ? u'Α' : u'α';
  for (std::string_view names = kGreekNames; !names.empty(); ++letter) {
    const std::string_view known = takeListed(names);
    if (known[0] == (name[0] | 0x20) && known.substr(1) == name.substr(1) && isLetter(letter)) return letter;
  }
  return 0;
}

std::string utf8Of(char16_t c) {
  const auto tail = [](int bits) { return static_cast<char>(0x80 | (bits & 0x3f)); };
  if (c < 0x80) return {static_cast<char>(c)};
  if (c < 0x800) return {static_cast<char>(0xc0 | c >> 6), tail(c)};
  return {static_cast<char>(0xe0 | c >> 12), tail(c >> 6), tail(c)};
}

}  // namespace hdlab::formula
