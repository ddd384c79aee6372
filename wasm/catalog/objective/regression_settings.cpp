#include "catalog/objective/regression_settings.hpp"

#include "data/solutions.hpp"

namespace hdlab::regression {
namespace {

// Rough nanoseconds for one row's loss, and Newton steps to the minimum, by LossKind.
constexpr std::array<double, 4> kLossCost{3, 5, 3, 7};
constexpr std::array<double, 4> kNewtonSteps{2, 12, 12, 9};

std::size_t lossIndexOf(const Settings& objective) {
  return std::ranges::find(kLossNames, objective.text("loss")) - kLossNames.begin();
}

bool isFactored(const Design& design, const Settings& objective) {
  return usesFactor(design, static_cast<LossKind>(lossIndexOf(objective)));
}

double costOfRow(const Settings& objective) {
  return 0.5 + kLossCost.at(lossIndexOf(objective)) / objective.shape().dimension;
}

// A row is right if its margin is above 0. A score of 0 gives the lesser label.
Scorer accuracyOver(const std::shared_ptr<Design>& design, Shape shape) {
  return [=](const Block& x, Lanes& scores) {
    const double* matrix = design->matrix();
    for (int lane = 0; lane < shape.width; ++lane) {
      double right = 0;
      for (Eigen::Index row = 0; row < design->rows(); ++row) {
        const double* a = matrix + row * design->stride();
        double margin = 0;
        for (int j = 0; j < shape.dimension; ++j) margin += a[j] * x[j * shape.width + lane];
        right += margin > 0 || (margin == 0 && design->targets()[row] < 0) ? 1 : 0;
      }
      shape.set(scores, lane, right / design->rows());
    }
  };
}

Scorer lossOver(std::shared_ptr<Design> design, Model model, Shape shape) {
  model.ridge = 0;
  const std::shared_ptr<Function> loss = meanLoss(std::move(design), model, shape);
  return [=, gradient = shape.block()](const Block& x, Lanes& scores) mutable {
    loss->evaluate(x, gradient, &scores);
  };
}

}  // namespace

Model modelOf(const Settings& objective) {
  return {static_cast<LossKind>(lossIndexOf(objective)), objective.lanes("power"), objective.lanes("ridge")};
}

int settle(Json& objective) {
  chooseColumns(objective);
  return designOf(objective)->dimension();
}

Objective objectiveOf(const Settings& objective) {
  const Shape shape = objective.shape();
  const auto design = designOf(objective.json());
  const Model model = modelOf(objective);
  Objective made{.function = meanLoss(design, model, shape),
                 .minimum = shape.lanes(),
                 .start = Point::Zero(shape.dimension),
                 .floor = shape.lanes()};
  for (int lane = 0; lane < shape.width; ++lane) {
    const Solution solution = Problem(design, model, lane).solution();
    shape.set(made.minimum, lane, solution.minimum);
    shape.set(made.floor, lane, solution.floor);
    if (lane == 0 && solution.status == Solution::kAttained) made.minimizers.push_back(solution.x);
  }
  made.scorer = [=](FitScore score) -> Scorer {
    const auto rows = rowsScored(design, score);
    if (!rows) return nullptr;
    return score.accuracy ? accuracyOver(rows, shape) : lossOver(rows, model, shape);
  };
  return made;
}

int rowsOf(const Settings& objective) { return designOf(objective.json())->rows(); }

std::unique_ptr<Function> makeMinibatch(const Settings& objective, const RowDraws& draws) {
  return minibatchLoss(designOf(objective.json()), modelOf(objective), objective.shape(), draws);
}

double costOfAllRows(const Settings& objective) {
  const auto design = designOf(objective.json());
  return (isFactored(*design, objective) ? design->dimension() + 1 : design->rows()) * costOfRow(objective);
}

// Drawn rows cost more, as lanes do not share them.
double costOfDrawnRow(const Settings& objective) { return 2 * costOfRow(objective); }

double secondsToSolve(const Settings& objective) {
  const auto design = designOf(objective.json());
  const double rows = design->rows();
  const double size = std::min(design->rows(), design->dimension());
  const double perRow = 100 + design->dimension() * 10 + 0.4 * size * size;
  const double steps = kNewtonSteps.at(lossIndexOf(objective));
  if (!isFactored(*design, objective)) return 1e-9 * steps * (rows + 2 * size) * perRow;
  return 1e-9 * ((knownFactor(*design) ? 0 : rows) + steps * 3 * size) * perRow;
}

}  // namespace hdlab::regression
