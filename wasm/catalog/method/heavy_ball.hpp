#pragma once

#include "catalog/method/method.hpp"

namespace hdlab::method {

inline constexpr std::array kHeavyBallParameters{kStepSize, kMomentumShare, kSchedule};

inline constexpr MethodEntry kHeavyBall{.kind = {.name = "heavy-ball",
                                                 .title = "Heavy ball",
                                                 .help = "Polyak's momentum, as in PyTorch's SGD.",
                                                 .parameters = kHeavyBallParameters},
                                        .text = R"(
state v = 0
v = mu v + grad(x)
x = x - eps v
stored = eps / 2 * norm(v)^2)"};

inline constexpr MethodEntry kNesterov{
    .kind = {.name = "nesterov",
             .title = "Nesterov",
             .help = "Momentum that looks one step ahead, as in PyTorch's SGD.",
             .parameters = kHeavyBallParameters},
    .text = R"(
state v = 0
g = grad(x)
v = mu v + g
x = x - eps (g + mu v)
stored = eps / 2 * norm(v)^2)"};

}  // namespace hdlab::method
