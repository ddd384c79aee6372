#include "catalog/objective/found_minimum.hpp"

#include <map>

#include "language/taped_function.hpp"
#include "search/minimum.hpp"

namespace hdlab::objective {
namespace {

// Coordinates in all the searches that are remembered, since every block and view makes the objective anew.
constexpr std::size_t kMostRemembered = 400'000;

const Minimum& searched(std::string_view text, const formula::Formula& formula,
                        const std::vector<double>& parameters, const Point& from) {
  static std::map<std::pair<std::string, std::vector<double>>, Minimum> known;
  std::pair key{std::string(text), parameters};
  key.second.insert(key.second.end(), from.begin(), from.end());
  if (const auto found = known.find(key); found != known.end()) return found->second;
  if (known.size() * (key.second.size() + text.size()) > kMostRemembered) known.clear();

  const Shape shape{1, static_cast<int>(from.size())};
  std::vector<Lanes> lanes;
  lanes.reserve(parameters.size());
  for (const double value : parameters) lanes.push_back(shape.lanes(value));
  formula::TapedFunction tape(std::make_shared<formula::Program>(formula::compile(formula, shape.dimension)),
                              1, lanes);
  return known[std::move(key)] = searchMinimum(tape, from);
}

}  // namespace

void findMinimum(Objective& objective, const Settings& settings, const Point& from) {
  const Shape shape = settings.shape();
  const std::string_view text = settings.text("expression");
  const formula::Formula formula = formula::parse(text, formula::Variable::kPosition);
  objective.minimizers.clear();
  for (int lane = 0; lane < shape.width; ++lane) {
    std::vector<double> parameters;
    parameters.reserve(formula.parameters.size());
    for (const std::string& name : formula.parameters)
      parameters.push_back(settings.child("parameters").lanes(name)[lane]);
    const Minimum& minimum = searched(text, formula, parameters, from);
    shape.set(objective.minimum, lane, minimum.found() ? minimum.point.value : kNaN);
    if (lane == 0 && minimum.found()) objective.minimizers.push_back(minimum.point.x);
  }
}

}  // namespace hdlab::objective
