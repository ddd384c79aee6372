#pragma once

#include "math/function.hpp"
#include "search/sampling.hpp"

namespace hdlab::theory {

// A function seen from its minimum: f_c(x) = f(x* + x) - f(x*), or k(p) - k(0).
class Bowl {
 public:
  Bowl(Function& function, const Point& centre);

  Sample at(const Point& offset) const;
  // The centre, with the function's own value.
  const Sample& centre() const { return centre_; }
  int dimension() const { return static_cast<int>(centre_.x.size()); }
  // Values below this have fewer than about six right digits.
  double floor() const { return floor_; }

 private:
  double floorAlong(const Point& u) const;

  Function& function_;
  Sample centre_;
  double floor_ = 1e-280;
};

}  // namespace hdlab::theory
