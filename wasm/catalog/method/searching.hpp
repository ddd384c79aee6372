#pragma once

#include "catalog/method/method.hpp"
#include "math/bracket.hpp"
#include "math/lane_algebra.hpp"

namespace hdlab::method {

inline constexpr Parameter kFirstTrial =
    stepSizeAs("The first step that the line search tries.", 1, {1e-3, 100, true});

// x⁺ = x + td, where a subclass chooses the direction d and a line search finds t, starting from ε.
class Searching : public Method {
 public:
  void explain(Worksheet& sheet) const override;

 protected:
  // Armijo halves t until f falls enough. Wolfe also lengthens t until the slope has flattened.
  enum class Rule : std::uint8_t { kArmijo, kWolfe };

  Searching(const MethodSource& source, Rule rule, std::string_view directionTex);

  // Writes `direction` for the lanes where `active` is 1.
  virtual void chooseDirection(Iterate& iterate, const Block& gradient) = 0;
  // Asked when a search found nothing. False if the next direction would be the same, so the run stays put.
  virtual bool startAfresh(int /*lane*/) { return false; }

  LaneAlgebra algebra;
  Lanes active;
  Block direction;
  Block lastMove;

 private:
  void update(Iterate& iterate) final;
  void search(Iterate& iterate);
  bool goesOn(int lane, double value);

  Rule rule_;
  std::string_view directionTex_;
  Lanes size_;  // of the direction, which the search scales to 1
  Lanes slope_, searching_, better_, taken_;
  Lanes distance_, trialValue_, trialSlope_, nextValue_;
  Block trial_, trialGradient_, next_, nextGradient_;
  std::vector<Bracket> brackets_;
};

}  // namespace hdlab::method
