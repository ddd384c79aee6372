#include "data/solutions.hpp"

#include "math/recent.hpp"
#include "schema/fields.hpp"

namespace hdlab::regression {
namespace {

// More than one axis of a sweep has values.
constexpr double kSolutionsKept = 600;

Recent<Solution>& solutions() {
  static Recent<Solution> found;
  return found;
}

}  // namespace

Problem::Problem(std::shared_ptr<Design> design, const Model& model, int lane)
    : design_(std::move(design)),
      model_{model.loss, Lanes::Constant(2, model.loss == LossKind::kPower ? model.power[lane] : 2),
             Lanes::Constant(2, model.ridge[lane])},
      key_(numberText(model_.ridge[0]) + " " + numberText(model_.power[0]) + " " +
           std::string(kLossNames.at(static_cast<std::size_t>(model.loss))) + " " + design_->key()) {}

bool Problem::lacksFactor() const { return isFactored() && !knownFactor(*design_); }

std::shared_ptr<const Solution> Problem::known() const {
  return lacksFactor() ? nullptr : solutions().find(key_);
}

void Problem::advance() const {
  static std::string searched;
  static std::unique_ptr<Solver> solver;
  if (lacksFactor()) return advanceFactor(*design_);
  if (known()) return;
  if (!solver || searched != key_) solver = std::make_unique<Solver>(design_, model_);
  searched = key_;
  if (auto solution = solver->advance()) {
    remember(std::move(*solution));
    solver.reset();
  }
}

Solution Problem::solution() const {
  while (!known()) advance();
  return *known();
}

void Problem::remember(Solution solution) const {
  solutions().add(key_, std::make_shared<Solution>(std::move(solution)));
  solutions().trim(kSolutionsKept);
}

}  // namespace hdlab::regression
