#pragma once

#include "catalog/method/method.hpp"
#include "language/script/typed.hpp"

namespace hdlab::method {

void checkRule(const Settings& method, const std::string& path);

inline constexpr std::array kRuleParameters{
    script::textField("The lines of one step. The value of x at their end is the next iterate.",
                      "x = x - eps grad(x)"),
    kStepSize, script::kParameters, kKinetic, kSchedule};

inline constexpr MethodEntry kRule{
    .kind = {.name = "rule",
             .title = "Your own rule",
             .help = "Any method that you write, in a few lines of pseudocode.",
             .parameters = kRuleParameters},
    .noisy = NoisyGradients::kObjectiveAndKinetic,
    .takesPenalty = true,
    .check = checkRule};

}  // namespace hdlab::method
