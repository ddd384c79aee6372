// The usual test functions, each defined by its formula. Where the printed form cancels at the minimum,
// the formula is an equal one that does not: 1 - cos 2t is 2 sin² t.
#pragma once

#include "catalog/objective/formula.hpp"

namespace hdlab::objective {

inline constexpr Dimensions kPlane{.least = 2, .most = 2};

inline constexpr ObjectiveEntry kBeale{
    .kind = {.name = "beale",
             .title = "Beale",
             .help = "Flat valleys between steep walls. One leads to the minimum, and the others away.",
             .tex = R"(f(x) = (1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2)"},
    .dimensions = kPlane,
    .make = [](const Settings& s) { return fromExpression(s, {1, 1}, {{3, 0.5}}); },
    .program = programOfExpression,
    .expression = "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2",
    .convex = false,
    .gallery = true,
    .window = {-4.5, 4.5, -4.5, 4.5},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kBooth{
    .kind = {.name = "booth",
             .title = "Booth",
             .help = "A tilted quadratic bowl, with a condition number of 9.",
             .tex = R"(f(x) = (x + 2y - 7)^2 + (2x + y - 5)^2)"},
    .dimensions = kPlane,
    .make = [](const Settings& s) { return fromExpression(s, {-4, -6}, {{1, 3}}); },
    .program = programOfExpression,
    .expression = "(x + 2y - 7)^2 + (2x + y - 5)^2",
    .convex = true,
    .gallery = true,
    .window = {-10, 10, -10, 10},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kMatyas{
    .kind = {.name = "matyas",
             .title = "Matyas",
             .help = "A shallow quadratic trough along the diagonal, with a condition number of 25.",
             .tex = R"(f(x) = 0.26 (x^2 + y^2) - 0.48 xy)"},
    .dimensions = kPlane,
    .make = [](const Settings& s) { return fromExpression(s, {8, 2}, {{0}}); },
    .program = programOfExpression,
    .expression = "0.26(x^2 + y^2) - 0.48xy",
    .convex = true,
    .gallery = true,
    .window = {-10, 10, -10, 10},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kHimmelblau{
    .kind = {.name = "himmelblau",
             .title = "Himmelblau",
             .help = "Four minima of equal depth. The start and the method decide which is found.",
             .tex = R"(f(x) = (x^2 + y - 11)^2 + (x + y^2 - 7)^2)"},
    .dimensions = kPlane,
    .make =
        [](const Settings& s) {
          return fromExpression(s, {0},
                                {{3, 2},
                                 {-2.805118086952745, 3.131312518250573},
                                 {-3.779310253377747, -3.2831859912861696},
                                 {3.5844283403304917, -1.8481265269644036}});
        },
    .program = programOfExpression,
    .expression = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
    .convex = false,
    .gallery = true,
    .window = {-5, 5, -5, 5},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kThreeHumpCamel{
    .kind = {.name = "three-hump-camel",
             .title = "Three-hump camel",
             .help = "A global minimum between two local ones.",
             .tex = R"(f(x) = 2x^2 - 1.05 x^4 + \tfrac{1}{6} x^6 + xy + y^2)"},
    .dimensions = kPlane,
    .make = [](const Settings& s) { return fromExpression(s, {2, 1.5}, {{0}}); },
    .program = programOfExpression,
    .expression = "2x^2 - 1.05x^4 + x^6/6 + xy + y^2",
    .convex = false,
    .localMinima = true,
    .gallery = true,
    .window = {-2.5, 2.5, -2.5, 2.5},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kSaddle{
    .kind = {.name = "saddle",
             .title = "Saddle",
             .help = "A saddle at the origin, between two minima. The start is close to the line that leads "
                     "into the saddle.",
             .tex = R"(f(x) = x^2 + \tfrac{1}{4} (y^2 - 1)^2)"},
    .dimensions = kPlane,
    .make = [](const Settings& s) { return fromExpression(s, {1.5, 0.001}, {{0, 1}, {0, -1}}); },
    .program = programOfExpression,
    .expression = "x^2 + (y^2 - 1)^2/4",
    .convex = false,
    .gallery = true,
    .window = {-2, 2, -2, 2},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kRastrigin{
    .kind = {.name = "rastrigin",
             .title = "Rastrigin",
             .help = "A bowl with a local minimum near every point with integer coordinates.",
             .tex = R"(f(x) = \textstyle\sum_i x_i^2 + 10 (1 - \cos 2\pi x_i))"},
    .make = [](const Settings& s) { return fromExpression(s, {3.3, -2.3}, {{0}}); },
    .program = programOfExpression,
    .expression = "sum(i=1..n, x[i]^2 + 20 sin(pi x[i])^2)",
    .convex = false,
    .localMinima = true,
    .gallery = true,
    .window = {-5.12, 5.12, -5.12, 5.12},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kAckley{
    .kind = {.name = "ackley",
             .title = "Ackley",
             .help = "A rippled plain around a funnel, which ends in a sharp point.",
             .tex = R"(f(x) = 20 + e - 20 e^{-0.2 \|x\| / \sqrt{d}} - e^{\sum_i \cos(2\pi x_i) / d})"},
    .make = [](const Settings& s) { return fromExpression(s, {3.3, -2.3}, {{0}}); },
    .program = programOfExpression,
    .expression = "-20 expm1(-0.2 norm(x)/sqrt(n)) - e expm1(-2 sum(i=1..n, sin(pi x[i])^2)/n)",
    .convex = false,
    .localMinima = true,
    .gallery = true,
    .window = {-5, 5, -5, 5},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kStyblinskiTang{
    .kind = {.name = "styblinski-tang",
             .title = "Styblinski–Tang",
             .help = "Two wells in each coordinate, of which the negative one is deeper.",
             .tex = R"(f(x) = \tfrac{1}{2} \textstyle\sum_i x_i^4 - 16 x_i^2 + 5 x_i)"},
    .make = [](const Settings& s) { return fromExpression(s, {0}, {{-2.903534027771177}}); },
    .program = programOfExpression,
    .expression = "sum(i=1..n, x[i]^4 - 16x[i]^2 + 5x[i])/2",
    .minimumExpression = "-39.16616570377141 n",
    .convex = false,
    .localMinima = true,
    .gallery = true,
    .window = {-5, 5, -5, 5},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kPowell{
    .kind = {.name = "powell",
             .title = "Powell",
             .help = "Quadratic in some directions and quartic in others. It is summed over groups of four "
                     "coordinates.",
             .tex = R"(f(x) = (x_1 + 10 x_2)^2 + 5 (x_3 - x_4)^2 + (x_2 - 2 x_3)^4 + 10 (x_1 - x_4)^4)"},
    .dimensions = {.least = 4, .multipleOf = 4},
    .make = [](const Settings& s) { return fromExpression(s, {3, -1, 0, 1}, {{0}}); },
    .program = programOfExpression,
    .expression =
        "sum(i=1..n/4, (x[4i-3] + 10x[4i-2])^2 + 5(x[4i-1] - x[4i])^2 + "
        "(x[4i-2] - 2x[4i-1])^4 + 10(x[4i-3] - x[4i])^4)",
    .convex = true,
    .gallery = true,
    .window = {-4, 4, -4, 4},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kZakharov{
    .kind = {.name = "zakharov",
             .title = "Zakharov",
             .help =
                 "A round bowl with quartic walls across one direction, which steepen with the dimension.",
             .tex = R"(f(x) = \|x\|^2 + s^2 + s^4, \quad s = \tfrac{1}{2} \textstyle\sum_i i x_i)"},
    .make = [](const Settings& s) { return fromExpression(s, {1}, {{0}}); },
    .program = programOfExpression,
    .expression = "norm(x)^2 + sum(i=1..n, i/2 x[i])^2 + sum(i=1..n, i/2 x[i])^4",
    .convex = true,
    .gallery = true,
    .window = {-5, 5, -5, 5},
    .cost = costOfExpression};

inline constexpr ObjectiveEntry kLogSumExp{
    .kind = {.name = "log-sum-exp",
             .title = "Log-sum-exp",
             .help = "A smooth maximum of the coordinates' sizes: quadratic near 0 and linear far away.",
             .tex = R"(f(x) = \log \tfrac{1}{2d} \textstyle\sum_i (e^{x_i} + e^{-x_i}))"},
    .make = [](const Settings& s) { return fromExpression(s, {4, 2}, {{0}}); },
    .program = programOfExpression,
    .expression = "log1p(2 sum(i=1..n, sinh(x[i]/2)^2)/n)",
    .convex = true,
    .gallery = true,
    .window = {-5, 5, -5, 5},
    .cost = costOfExpression};

}  // namespace hdlab::objective
