#include "data/network_loss.hpp"

#include "math/elementary.hpp"
#include "math/elementwise.hpp"

namespace hdlab::network {
namespace {

// Runs share no weights, so the lanes take turns on one network.
class NetworkLoss final : public Function {
 public:
  [[gnu::cold]] NetworkLoss(std::shared_ptr<Design> design, const Architecture& architecture,
                            const Model& model, Shape shape, const RowDraws* draws)
      : design_(std::move(design)),
        shape_(shape),
        draws_(draws),
        count_(draws != nullptr ? draws->size() : design_->rows()),
        outputs_(architecture.outputs()),
        network_(architecture, count_),
        ridge_(model.ridge),
        targets_(network_.chunk()),
        z_(targets_),
        slopes_(targets_),
        losses_(targets_),
        penalties_(shape.block()),
        sum_(shape.lanes()) {
    for (int lane = 0; lane < shape.width; ++lane)
      lossOfLane_.emplace_back(Model{model.loss, Lanes::Constant(2, model.power[lane]), {}});
  }

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    for (int lane = 0; lane < shape_.width; ++lane) {
      const double loss = pass(at, lane, value != nullptr ? Want::kBoth : Want::kGradient);
      if (value != nullptr) shape_.set(*value, lane, loss);
      shape_.lane(gradient, lane) = network_.gradient();
    }
    const auto penalize = [count = splat<Pack>(static_cast<double>(count_))](Pack& slope, Pack& penalty,
                                                                             Pack x, Pack ridge) {
      slope = slope / count + ridge * x;
      penalty = ridge * x * x;
    };
    forEach(shape_, penalize, updated(gradient), written(penalties_), at, shape_.spread(ridge_));
    if (value == nullptr) return;
    sumCoordinates(shape_, penalties_, sum_);
    *value += sum_ / 2;
  }

  void score(const Block& at, Lanes& scores, bool accuracy) {
    for (int lane = 0; lane < shape_.width; ++lane)
      shape_.set(scores, lane, pass(at, lane, accuracy ? Want::kAccuracy : Want::kLoss));
  }

 private:
  enum class Want : std::uint8_t { kGradient, kBoth, kLoss, kAccuracy };

  // The mean over the rows. The gradient's sum is left in the network.
  double pass(const Block& at, int lane, Want want) {
    network_.load(&at[lane], shape_.width);
    const int chunk = network_.chunk();
    double sum = 0;
    for (int first = 0; first < count_; first += chunk) {
      const int present = std::min(chunk, count_ - first);
      chooseRows(lane, first, present);
      const double* outputs = network_.forward();
      if (want == Want::kAccuracy) {
        for (int row = 0; row < present; ++row)
          sum += network_.labelOf(row) == std::max(targets_[row], 0.0) ? 1 : 0;
        continue;
      }
      outputs_ > 1 ? crossEntropy(outputs) : lossOfOneOutput(outputs, lane, want != Want::kGradient);
      if (want != Want::kGradient) sum += sumOf(losses_.head(present));
      if (want == Want::kLoss) continue;
      for (int k = 0; k < outputs_ && present < chunk; ++k)
        std::fill_n(network_.slopes() + k * chunk + present, chunk - present, 0.0);
      network_.backward();
    }
    return sum / count_;
  }

  // The last row fills up the last chunk, where it gets no slope.
  void chooseRows(int lane, int first, int present) {
    const double* matrix = design_->matrix();
    const Eigen::Index stride = design_->stride();
    const int* drawn = draws_ != nullptr ? draws_->of(lane) : nullptr;
    for (int at = 0; at < network_.chunk(); ++at) {
      const int index = first + std::min(at, present - 1);
      const int row = drawn != nullptr ? drawn[index] : index;
      network_.setInputs(at, matrix + row * stride);
      targets_[at] = design_->targets()[row];
    }
  }

  // ℓ of the margin y·output, or of the residual.
  void lossOfOneOutput(const double* outputs, int lane, bool withValue) {
    const int chunk = network_.chunk();
    const bool classifies = design_->layout().classifies;
    for (int at = 0; at < chunk; ++at)
      z_[at] = classifies ? outputs[at] * targets_[at] : outputs[at] - targets_[at];
    lossOfLane_[lane].evaluate(z_, slopes_, withValue ? &losses_ : nullptr);
    for (int at = 0; at < chunk; ++at)
      network_.slopes()[at] = classifies ? slopes_[at] * targets_[at] : slopes_[at];
  }

  // ℓ = log Σₖ exp(zₖ - m) + (m - z_y) with m the greatest output, and ∂ℓ/∂zₖ = softmaxₖ - [k = y].
  void crossEntropy(const double* outputs) {
    const int chunk = network_.chunk();
    double* slopes = network_.slopes();
    for (int at = 0; at < chunk; at += 2) {
      Pack greatest = load<Pack>(outputs + at);
      for (int k = 1; k < outputs_; ++k) {
        const Pack z = load<Pack>(outputs + k * chunk + at);
        greatest = greatest < z ? z : greatest;
      }
      Pack sum{};
      for (int k = 0; k < outputs_; ++k) {
        const Pack share = exponential(load<Pack>(outputs + k * chunk + at) - greatest);
        store(slopes + k * chunk + at, share);
        sum += share;
      }
      for (int k = 0; k < outputs_; ++k)
        store(slopes + k * chunk + at, load<Pack>(slopes + k * chunk + at) / sum);
      const Pack log = logarithm(sum);
      for (int half = 0; half < 2; ++half) {
        const int right = static_cast<int>(targets_[at + half]) * chunk + at + half;
        losses_[at + half] = log[half] + (greatest[half] - outputs[right]);
        slopes[right] -= 1;
      }
    }
  }

  std::shared_ptr<Design> design_;
  Shape shape_;
  const RowDraws* draws_;
  int count_;
  int outputs_;
  Network network_;
  std::vector<regression::Loss> lossOfLane_;
  Lanes ridge_;
  Block targets_, z_, slopes_, losses_;  // for the rows of a chunk
  Block penalties_;
  Lanes sum_;
};

}  // namespace

std::unique_ptr<Function> networkLoss(std::shared_ptr<Design> design, const Architecture& architecture,
                                      const Model& model, Shape shape, const RowDraws* draws) {
  return std::make_unique<NetworkLoss>(std::move(design), architecture, model, shape, draws);
}

Scorer networkScorer(std::shared_ptr<Design> design, const Architecture& architecture, const Model& model,
                     Shape shape, bool accuracy) {
  const auto loss = std::make_shared<NetworkLoss>(std::move(design), architecture, model, shape, nullptr);
  return [=](const Block& x, Lanes& scores) { loss->score(x, scores, accuracy); };
}

}  // namespace hdlab::network
