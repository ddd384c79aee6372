#include "analysis/tune/dial.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <string>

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
  return parameter.range.high == 1 && parameter.slider.high < 1 ? Dial::Scale::kNines : Dial::Scale::kLinear;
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
      valid_{positionOf(parameter.range.low), positionOf(parameter.range.high)} {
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
  if (scale_ == Scale::kLinear) return decimal(1000 * position, -3);
  const double decades = scale_ == Scale::kNines ? -position : position;
  const int exponent = static_cast<int>(std::floor(decades)) - 2;
  const double digits = std::round(tenTo(decades - exponent));
  return decimal(scale_ == Scale::kNines ? decimal(1, -exponent) - digits : digits, exponent);
}

std::vector<Dial> dialsOf(const Kind& method) {
  std::vector<Dial> dials;
  for (const Parameter& parameter : method.parameters) {
    if (isTuned(parameter)) dials.emplace_back(parameter);
  }
  return dials;
}

}  // namespace hdlab
