#include "data/mean_loss.hpp"

#include <utility>

#include "math/elementwise.hpp"
#include "math/products.hpp"

namespace hdlab::regression {
namespace {

// Rows go through both products in chunks, so that the second finds them in the cache.
constexpr int kMostChunkRows = 64;

int dividedUp(int count, int by) { return (count + by - 1) / by; }

class MeanLoss final : public Function {
 public:
  // Over all `count` rows if there are no `draws`.
  MeanLoss(std::shared_ptr<Design> design, const Model& model, Shape shape, int count, const RowDraws* draws)
      : design_(std::move(design)),
        shape_(shape),
        stride_(design_->stride()),
        count_(count),
        chunk_{shape.width, kTileRows * dividedUp(count, kTileRows * dividedUp(count, kMostChunkRows))},
        chunks_{shape.width, dividedUp(count, chunk_.dimension)},
        draws_(draws),
        starts_(chunk_.size()),
        loss_(model),
        ridge_(model.ridge),
        sum_(shape.lanes()),
        x_(Block::Zero(Eigen::Index{stride_} * shape.width)),
        gradient_(x_),
        z_(chunk_.block()),
        slopes_(z_),
        losses_(z_),
        chunkSums_(chunks_.block()),
        penalties_(shape.block()) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    const auto [width, dimension] = shape_;
    for (int lane = 0; lane < width; ++lane) {
      for (int j = 0; j < dimension; ++j) x_[lane * stride_ + j] = at[j * width + lane];
      x_[lane * stride_ + dimension] = 1;
    }
    gradient_.setZero();
    const double* matrix = design_->matrix();
    for (int chunk = 0; chunk < chunks_.dimension; ++chunk) addChunk(matrix, chunk, value != nullptr);
    for (int lane = 0; lane < width; ++lane) {
      for (int j = 0; j < dimension; ++j) gradient[j * width + lane] = gradient_[lane * stride_ + j];
    }
    const auto penalize = [count = splat<Pack>(static_cast<double>(count_))](Pack& slope, Pack& penalty,
                                                                             Pack x, Pack ridge) {
      slope = slope / count + ridge * x;
      penalty = ridge * x * x;
    };
    forEach(shape_, penalize, updated(gradient), written(penalties_), at, shape_.spread(ridge_));
    if (value == nullptr) return;
    sumCoordinates(chunks_, chunkSums_, *value);
    sumCoordinates(shape_, penalties_, sum_);
    for (int lane = 0; lane < shape_.storedLanes(); ++lane)
      (*value)[lane] = (*value)[lane] / count_ + sum_[lane] / 2;
  }

 private:
  void addChunk(const double* matrix, int chunk, bool withValue) {
    const int width = shape_.width;
    const int first = chunk * chunk_.dimension;
    const int present = std::min(chunk_.dimension, count_ - first);
    chooseRows(matrix, first, present);
    const bool paired = draws_ == nullptr && width > 1;
    for (int lane = 0; lane < width; lane += paired ? 2 : 1)
      (paired ? multiply<2> : multiply<1>)(rowsOf(lane), &x_[lane * stride_], &z_[lane], width);
    loss_.evaluate(z_, slopes_, withValue ? &losses_ : nullptr);
    for (int lane = 0; lane < width; lane += paired ? 2 : 1)
      (paired ? accumulate<2> : accumulate<1>)(rowsOf(lane), &slopes_[lane], width,
                                               &gradient_[lane * stride_]);
    if (!withValue) return;
    std::fill(losses_.data() + present * width, losses_.data() + losses_.size(), 0.0);
    sumCoordinates(chunk_, losses_, sum_);
    for (int lane = 0; lane < width; ++lane) chunkSums_[chunk * width + lane] = sum_[lane];
  }

  // The row of zeros fills up the last chunk.
  void chooseRows(const double* matrix, int first, int present) {
    const int rows = design_->rows();
    const Eigen::Index stride = stride_;
    for (int lane = 0; lane < (draws_ == nullptr ? 1 : shape_.width); ++lane) {
      const double** starts = &starts_[lane * chunk_.dimension];
      if (draws_ == nullptr) {
        for (int at = 0; at < present; ++at) starts[at] = matrix + (first + at) * stride;
      } else {
        const int* drawn = draws_->of(lane) + first;
        for (int at = 0; at < present; ++at) starts[at] = matrix + drawn[at] * stride;
      }
      std::fill(starts + present, starts + chunk_.dimension, matrix + rows * stride);
    }
  }

  Rows rowsOf(int lane) const {
    return {&starts_[draws_ == nullptr ? 0 : lane * chunk_.dimension], chunk_.dimension, stride_};
  }

  std::shared_ptr<Design> design_;
  Shape shape_;
  int stride_;
  int count_;
  Shape chunk_;   // a row for each coordinate
  Shape chunks_;  // a chunk for each coordinate
  const RowDraws* draws_;
  std::vector<const double*> starts_;
  Loss loss_;
  Lanes ridge_, sum_;
  Block x_, gradient_;  // lane by lane, a stride apart
  Block z_, slopes_, losses_, chunkSums_, penalties_;
};

}  // namespace

std::unique_ptr<Function> meanLoss(std::shared_ptr<Design> design, const Model& model, Shape shape) {
  const int rows = design->rows();
  return std::make_unique<MeanLoss>(std::move(design), model, shape, rows, nullptr);
}

std::unique_ptr<Function> minibatchLoss(std::shared_ptr<Design> design, const Model& model, Shape shape,
                                        const RowDraws& draws) {
  return std::make_unique<MeanLoss>(std::move(design), model, shape, draws.size(), &draws);
}

}  // namespace hdlab::regression
