#pragma once

#include <cstdint>
#include <vector>

#include "schema/settings.hpp"

namespace hdlab {

struct Interval {
  double low;
  double high;

  double width() const { return high - low; }
  double at(double share) const { return low + share * width(); }
};

// One tuned parameter, and the scale on which it is searched. A position on that scale is the value itself,
// log₁₀ of it, or for a share such as a momentum its count of nines, -log₁₀(1 - value).
class Dial {
 public:
  enum class Scale : std::uint8_t { kLinear, kLogarithmic, kNines };

  explicit Dial(const Parameter& parameter);

  // Its path within the method.
  std::string_view name() const { return name_; }
  Scale scale() const { return scale_; }
  // The positions of the parameter's slider, and those of all its valid values.
  Interval usual() const { return usual_; }
  Interval valid() const { return valid_; }

  double positionOf(double value) const;
  // Rounded to three digits; on the scale of nines, three digits of 1 - value.
  double valueAt(double position) const;

 private:
  std::string name_;
  Scale scale_;
  Interval usual_;
  Interval valid_;
  Range range_;
};

// The real parameters of a method that tuning sets, in the catalog's order.
std::vector<Dial> dialsOf(const Kind& method);
// The same for any method of a document. A rule's are the numbers that its text reads, but for the fixed
// ones.
std::vector<Dial> dialsOf(const Settings& method);

}  // namespace hdlab
