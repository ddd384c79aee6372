#include <numbers>
#include <utility>

#include "language/powers.hpp"
#include "language/script/compiler.hpp"
#include "language/script/functions.hpp"

namespace hdlab::script {
namespace {

constexpr std::size_t kMostDrawingPlaces = 200;

// As MATLAB's x(1), x(i) and x(i + 1) are.
bool looksLikeIndex(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  if (syntax.form == Form::kTerms && parts.size() == 2)
    return (parts[0].text == "i" || parts[0].text == "j") && parts[1].form == Form::kNumber;
  return syntax.form == Form::kNumber || syntax.form == Form::kName || syntax.form == Form::kDimension;
}

}  // namespace

Value Compiler::evaluate(const Syntax& syntax) {
  const int outer = std::exchange(position, syntax.position);
  const Value value = build(syntax);
  position = outer;
  evaluated_.insert_or_assign(&syntax, value);
  findings_.annotations.sizes[&syntax] = value.size;
  return value;
}

Value Compiler::build(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  switch (syntax.form) {
    case Form::kNumber: return number(syntax.number);
    case Form::kDimension: return number(dimension);
    case Form::kName: return read(syntax);
    case Form::kNegation: return each(Op::kMultiply, evaluate(parts[0]), number(-1));
    case Form::kTerms: {
      Value total = evaluate(parts[0]);
      for (const Syntax& part : std::span(parts).subspan(1)) {
        position = part.position;
        total = each(part.inverse ? Op::kSubtract : Op::kAdd, total, evaluate(part));
      }
      return total;
    }
    case Form::kFactors: return factors(syntax);
    case Form::kPower: return power(syntax);
    case Form::kCall: return elementwise(syntax);
    case Form::kFunction: return function(syntax);
    case Form::kList: return list(syntax);
    case Form::kIndexed: {
      Value whole = evaluate(parts[0]);
      const Selection part = partOf(whole, syntax);
      return picked(whole, part);
    }
    case Form::kTranspose: {
      const Value matrix = evaluate(parts[0]);
      if (matrix.isVector()) refuse("A vector has no transpose. Write outer(u, v) or dot(u, v).");
      return transposed(matrix);
    }
    case Form::kRange: {
      const Value from = evaluate(parts[0]);
      return range(from, evaluate(parts[1]));
    }
    case Form::kComparison: {
      const Value left = evaluate(parts[0]);
      const Value right = evaluate(parts[1]);
      const char sign = syntax.text[0];
      if (sign == '=' || sign == '!') return each(sign == '=' ? Op::kEqual : Op::kUnequal, left, right);
      const Op op = syntax.text.size() == 1 ? Op::kLess : Op::kLessOrEqual;
      return sign == '<' ? each(op, left, right) : each(op, right, left);
    }
    case Form::kNot: return each(Op::kEqual, evaluate(parts[0]), number(0));
    case Form::kAnd:
    case Form::kOr: return logic(syntax);
    default: return evaluate(parts[0]);
  }
}

Value Compiler::read(const Syntax& name) {
  const std::string& text = name.text;
  const auto known = variables_.find(text);
  if (known != variables_.end() && !known->second.isPartial) {
    Value value = known->second.value;
    const auto state = states_.find(text);
    value.state = state == states_.end() ? nullptr : &*state;
    return value;
  }
  if (known != variables_.end())
    refuse(text +
           " is assigned only in a branch or a loop, so it may have no value here. Give it one before that, "
           "or make it a state.");
  if (!script_.assigned.contains(text)) return text == "e" ? number(std::numbers::e) : given(text);
  refuse(text + " is read before the line that assigns it." +
         (script_.genre == Genre::kRule ? " To keep it from step to step, write state " + text + " = 0 above."
                                        : ""));
}

namespace {

// As x(i) does.
bool looksLikeEntry(const Syntax& before, const Syntax& part) {
  const Syntax& bracket = part.form == Form::kPower ? part.parts[0] : part;
  return part.joint == '(' && before.form == Form::kName && looksLikeIndex(bracket.parts[0]);
}

std::string adviceOnEntry(const std::string& name) {
  return "Write " + name + "[i] for an entry, or " + name + " * (…) for a product.";
}

}  // namespace

Value Compiler::factors(const Syntax& chain) {
  const auto& parts = chain.parts;
  // A' @ v and -A' @ v read A as it lies.
  const bool isNegated = parts[0].form == Form::kNegation && parts[1].joint == '@';
  const Syntax& first = isNegated ? parts[0].parts[0] : parts[0];
  bool transposes = first.form == Form::kTranspose && parts[1].joint == '@';
  Value total = evaluate(transposes ? first.parts[0] : first);
  if (transposes && !total.isMatrix()) evaluate(first);
  Value last = total;
  for (std::size_t at = 1; at < parts.size(); ++at) {
    const Syntax& part = parts[at];
    const Value next = evaluate(part);
    position = part.position;
    const bool isBeside = part.joint == ' ' || part.joint == '(';
    if (!last.isNumber() && next.isNumber() && looksLikeEntry(parts[at - 1], part))
      refuse(adviceOnEntry(parts[at - 1].text));
    if (part.joint == '@') {
      total = product(total, next, std::exchange(transposes, false));
      if (isNegated && at == 1) total = each(Op::kMultiply, total, number(-1));
    } else if (!total.isNumber() && !next.isNumber() && total.isMatrix() != next.isMatrix()) {
      refuse(
          "A matrix and a vector cannot be multiplied entry by entry. Write A @ x for their product, or "
          "diag(v) @ A to scale rows.");
    } else if (isBeside && total.isMatrix() && next.isMatrix()) {
      refuse("Write A @ B for the product of two matrices, or A * B for that of their entries.");
    } else {
      total = each(part.inverse ? Op::kDivide : Op::kMultiply, total, next);
    }
    last = next;
  }
  return total;
}

Value Compiler::power(const Syntax& syntax) {
  const Syntax& baseSyntax = syntax.parts[0];
  Value exponent = evaluate(syntax.parts[1]);
  if (baseSyntax.form == Form::kFunction && baseSyntax.text == "norm" && baseSyntax.parts.size() == 1 &&
      exponent.isNumber() && graph.valueOf(exponent.id) == 2) {
    return squaredNorm(*this, evaluate(baseSyntax.parts[0]));
  }
  Value base = evaluate(baseSyntax);
  if (base.isMatrix() && graph.valueOf(exponent.id) == -1)
    refuse("Write inv(A) for the inverse of a matrix, or 1 / A for those of its entries.");
  if (base.isMatrix() && syntax.parts[1].text == "T") refuse("Write A' for the transpose.");
  const Size size = match(base, exponent);
  return {formula::raise(graph, base.id, exponent.id, formula::signOfOddRoot(syntax.parts[1], dimension)),
          size};
}

Value Compiler::elementwise(const Syntax& syntax) {
  Value total = evaluate(syntax.parts[0]);
  if (syntax.parts.size() == 1) return {syntax.function->build(graph, total.id, kAbsent), total.size};
  for (const Syntax& part : std::span(syntax.parts).subspan(1)) {
    Value next = evaluate(part);
    const Size size = match(total, next);
    total = {syntax.function->build(graph, total.id, next.id), size};
  }
  return total;
}

Value Compiler::function(const Syntax& syntax) {
  if (syntax.text == "where") return choice(syntax);
  if (syntax.text == "layer") {
    Value whole = evaluate(syntax.parts[0]);
    const Selection part = partOf(whole, syntax);
    return picked(whole, part);
  }
  std::vector<Value> arguments;
  arguments.reserve(syntax.parts.size());
  for (const Syntax& part : syntax.parts) arguments.push_back(evaluate(part));
  if (const auto make = functionNamed(syntax.text, script_.genre)->build) return make(*this, arguments);
  return syntax.text.starts_with("rand") ? draws(syntax, arguments) : call(syntax, arguments);
}

void Compiler::onlyWhere(const Value& test, const std::function<void()>& work) {
  if (active == kAbsent || !test.isNumber()) return work();
  const Id outer = std::exchange(active, graph.multiply(active, test.id));
  ++depth_;
  work();
  --depth_;
  active = outer;
}

Value Compiler::choice(const Syntax& syntax) {
  Value test = evaluate(syntax.parts[0]);
  test.id = truthOf(test.id);
  Value a = test;
  Value b = test;
  onlyWhere(test, [&] { a = evaluate(syntax.parts[1]); });
  onlyWhere(each(Op::kEqual, test, number(0)), [&] { b = evaluate(syntax.parts[2]); });
  Value either{a.id, match(a, b)};
  return {graph.where(test.id, a.id, b.id), match(test, either)};
}

// A later part is looked at only where the earlier ones leave the answer open.
Value Compiler::logic(const Syntax& syntax) {
  const bool isAnd = syntax.form == Form::kAnd;
  Value total = number(isAnd ? 1 : 0);
  for (const Syntax& part : syntax.parts) {
    Value next = total;
    onlyWhere(isAnd ? total : each(Op::kEqual, total, number(0)), [&] { next = evaluate(part); });
    total = each(isAnd ? Op::kMultiply : Op::kMax, total, {truthOf(next.id), next.size});
  }
  return total;
}

Value Compiler::draws(const Syntax& syntax, std::span<Value> arguments) {
  if (loops_ > 0)
    refuse(
        "A draw is made once a step, so it cannot stand inside a while loop, or a for loop of over 16 turns. "
        "Draw before the loop.");
  const bool isWhole = syntax.text == "randint";
  if (isWhole && !arguments[0].isNumber())
    refuse("randint needs a number, not " + arguments[0].size.text() + ".");
  const Size size = isWhole ? Size{} : sizeFrom(*this, arguments);
  const int place = static_cast<int>(draws_.size());
  const auto [known, isNew] = draws_.try_emplace(std::to_string(syntax.position) + turn_);
  if (draws_.size() > kMostDrawingPlaces) refuse("The text draws in more than the limit of 200 places.");
  if (isNew) {
    known->second = drawn(syntax.text == "randn" ? Draw::kNormal : Draw::kUniform, size.terms(), place);
    findings_.annotations.places.emplace(&syntax, place);
  }
  if (!isWhole) return {known->second, size};
  return {
      graph.add(graph.apply(Op::kFloor, graph.multiply(known->second, arguments[0].id)), graph.number(1))};
}

Value Compiler::list(const Syntax& syntax) {
  std::vector<Value> entries;
  for (const Syntax& part : syntax.parts) {
    entries.push_back(evaluate(part));
    if (entries.back().size == entries[0].size && !entries[0].isMatrix()) continue;
    position = part.position;
    refuse("A list holds numbers, or rows of one length. To join vectors, write concat(u, v).");
  }
  const auto rows = static_cast<double>(entries.size());
  return joined(entries,
                sized(entries[0].isNumber() ? Size::kVector : Size::kMatrix, rows, entries[0].size.rows));
}

Selection Compiler::partOf(Value& whole, const Syntax& syntax) {
  const auto& parts = syntax.parts;
  if (syntax.form == Form::kFunction) {
    requireVector(whole, dimension, "layer");
    if (whole.size.rows != dimension)
      refuse("layer needs a vector as long as x, not " + whole.size.text() + ".");
    return layerOf(evaluate(parts[1]));
  }
  if (whole.isNumber()) requireVector(whole, dimension, "An index");
  const auto indexAt = [&](int at, int most) {
    if (parts[at].form >= Form::kComparison) refuse("An index cannot be a test. Write where(test, a, b).");
    return parts[at].form == Form::kAll ? range(number(1), number(most)) : evaluate(parts[at]);
  };
  const Value first = indexAt(1, whole.size.rows);
  if (parts.size() == 2) return select(whole, first, nullptr);
  const Value second = indexAt(2, whole.size.columns);
  const auto isList = [&](int at) { return parts[at].form != Form::kAll && parts[at].form != Form::kRange; };
  if (first.isVector() && second.isVector() && isList(1) && isList(2))
    refuse(
        "Two lists of indices mean different things. Write A[rows][:, columns] for a block, or vec(A)[list] "
        "for single entries.");
  return select(whole, first, &second);
}

}  // namespace hdlab::script
