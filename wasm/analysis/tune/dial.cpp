#include "analysis/tune/dial.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <string>

#include "catalog/method/method.hpp"
#include "experiment/rules.hpp"
#include "math/elementary.hpp"

namespace hdlab {
namespace {

// Stand in for the ends that a scale never reaches.
constexpr double kLeast = 1e-300;
constexpr double kMostNines = 12;

double decadesOf(double value) { return logarithm(splat<Pack>(value))[0] * std::numbers::log10e; }

double tenTo(double exponent) { return exponential(splat<Pack>(exponent * std::numbers::ln10))[0]; }

// The double that this decimal is read as.
double decimal(double digits, int exponent) {
  const std::string text = std::to_string(std::llround(digits)) + "e" + std::to_string(exponent);
  return std::strtod(text.c_str(), nullptr);
}

Dial::Scale scaleOf(const Parameter& parameter) {
  if (parameter.slider.logarithmic) return Dial::Scale::kLogarithmic;
  // A slider that stops just short of 1 is that of a share whose distance from 1 is what matters.
  return parameter.range.high <= 1 && parameter.slider.low >= 0 && parameter.slider.high > 0.9 &&
                 parameter.slider.high < 1
             ? Dial::Scale::kNines
             : Dial::Scale::kLinear;
}

bool isTuned(const Parameter& parameter) {
  // A term that is absent or zero by default, such as weight decay, makes another method of this one.
  const bool isExtra = parameter.optional || parameter.fallback == 0.0;
  return parameter.type == Type::kReal && parameter.tuned && !isExtra;
}

}  // namespace

Dial::Dial(const Parameter& parameter)
    : name_(parameter.name),
      scale_(scaleOf(parameter)),
      usual_{positionOf(parameter.slider.low), positionOf(parameter.slider.high)},
      valid_{positionOf(parameter.range.low), positionOf(parameter.range.high)},
      range_(parameter.range) {
  if (scale_ != Scale::kLinear) return;
  if (parameter.range.excludesLow) valid_.low = usual_.low;
  if (parameter.range.excludesHigh) valid_.high = usual_.high;
}

double Dial::positionOf(double value) const {
  if (scale_ == Scale::kLinear) return value;
  if (scale_ == Scale::kNines)
    return value < 1 ? std::clamp(-decadesOf(1 - value), 0.0, kMostNines) : kMostNines;
  return decadesOf(std::clamp(value, kLeast, 1 / kLeast));
}

double Dial::valueAt(double position) const {
  if (scale_ == Scale::kLinear) {
    const double size = std::max(usual_.width(), 1e-9 * std::abs(position));
    const int exponent = size >= 0.1 && size < 1000 ? -3 : static_cast<int>(std::floor(decadesOf(size))) - 2;
    return std::clamp(decimal(position * decimal(1, -exponent), exponent), range_.low, range_.high);
  }
  const double decades = scale_ == Scale::kNines ? -position : position;
  const int exponent = static_cast<int>(std::floor(decades)) - 2;
  const double digits = std::round(tenTo(decades - exponent));
  return std::clamp(decimal(scale_ == Scale::kNines ? decimal(1, -exponent) - digits : digits, exponent),
                    range_.low, range_.high);
}

std::vector<Dial> dialsOf(const Kind& method) {
  std::vector<Dial> dials;
  for (const Parameter& parameter : method.parameters) {
    if (isTuned(parameter)) dials.emplace_back(parameter);
  }
  return dials;
}

std::vector<Dial> dialsOf(const Settings& method) {
  if (!method.has("text")) return dialsOf(method.entryIn(methods()).kind);
  std::vector<Dial> dials;
  for (const RuleNumber& number : factsOf(method).read) {
    if (number.isFixed) continue;
    // The search may go past a slider that is only a guess, but not past a range that the rule states.
    const Slider slider = number.slider;
    const Range range = slider.logarithmic && !number.hasRange ? above(0) : Range{slider.low, slider.high};
    dials.emplace_back(Parameter{.name = number.path, .range = range, .slider = slider});
  }
  return dials;
}

}  // namespace hdlab
