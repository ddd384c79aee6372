#pragma once

#include "analysis/theory/bowl.hpp"

namespace hdlab::theory {

// One point for each direction, all of one value. A direction that does not reach it has the value NaN.
using LevelSet = std::vector<Sample>;

// Moves each point along its ray to where the bowl is `level` high.
LevelSet moveToLevel(const Bowl& bowl, LevelSet points, double level);

// ⟨v, ∇²f v⟩ at a point, from a difference of gradients.
double curvatureAlong(const Bowl& bowl, const Sample& point, const Point& v);

}  // namespace hdlab::theory
