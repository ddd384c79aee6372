#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr MethodEntry kFrankWolfe{
    .kind = {.name = "frank-wolfe",
             .title = "Frank–Wolfe",
             .help = "Moves towards the point of the constraint's set that is best for the linearized "
                     "function. It never projects."},
    .text = "x = x + 2 / (t + 2) * (vertex(grad(x)) - x)",
    .takesPenalty = true,
    .needsSet = true};

}  // namespace hdlab::method
