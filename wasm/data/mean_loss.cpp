#include "data/mean_loss.hpp"

#include <utility>

#include "data/factor.hpp"
#include "math/elementwise.hpp"
#include "math/products.hpp"

namespace hdlab::regression {
namespace {

// Rows go through both products in chunks, so that the second finds them in the cache.
constexpr int kMostChunkRows = 64;

int dividedUp(int count, int by) { return (count + by - 1) / by; }

// to[column · toStride + row] = from[row · fromStride + column], two by two.
[[gnu::noinline]] void transpose(const double* from, int fromStride, int rows, int columns, double* to,
                                 int toStride) {
  int row = 0;
  for (; row + 1 < rows; row += 2) {
    const double* upper = from + row * fromStride;
    double* out = to + row;
    for (const double* end = upper + (columns & ~1); upper != end; upper += 2, out += 2 * toStride) {
      const Pack a = load<Pack>(upper);
      const Pack b = load<Pack>(upper + fromStride);
      store(out, __builtin_shufflevector(a, b, 0, 2));
      store(out + toStride, __builtin_shufflevector(a, b, 1, 3));
    }
    if (columns % 2 != 0) store(out, Pack{upper[0], upper[fromStride]});
  }
  for (int column = 0; row < rows && column < columns; ++column)
    to[column * toStride + row] = from[row * fromStride + column];
}

class MeanLoss final : public Function {
 public:
  // Over all the rows if there are no `draws`.
  MeanLoss(LossRows rows, const Model& model, Shape shape, const RowDraws* draws)
      : rows_(std::move(rows)),
        shape_(shape),
        gradientStride_((shape.dimension + 1) & ~1),
        xStride_(model.loss == LossKind::kLogistic ? gradientStride_ : rows_.design().stride()),
        count_(draws == nullptr ? rows_.count() : draws->size()),
        divisor_(draws == nullptr ? rows_.design().rows() : count_),
        chunk_{shape.width, kTileRows * dividedUp(count_, kTileRows * dividedUp(count_, kMostChunkRows))},
        chunks_{shape.width, dividedUp(count_, chunk_.dimension)},
        draws_(draws),
        starts_(chunk_.size()),
        loss_(model),
        ridge_(model.ridge),
        sum_(shape.lanes()),
        x_(Block::Zero(Eigen::Index{xStride_} * shape.width)),
        gradient_(Eigen::Index{gradientStride_} * shape.width),
        z_(chunk_.block()),
        slopes_(z_),
        losses_(z_),
        chunkSums_(chunks_.block()),
        penalties_(shape.block()) {
    for (int lane = 0; lane < shape.width && xStride_ > shape.dimension; ++lane)
      x_[lane * xStride_ + shape.dimension] = 1;
  }

  void evaluate(const Block& at, Block& gradient, Lanes* value) override {
    const auto [width, dimension] = shape_;
    transpose(at.data(), width, dimension, width, x_.data(), xStride_);
    gradient_.setZero();
    const double* matrix = rows_.matrix();
    for (int chunk = 0; chunk < chunks_.dimension; ++chunk) addChunk(matrix, chunk, value != nullptr);
    transpose(gradient_.data(), gradientStride_, width, dimension, gradient.data(), width);
    const auto penalize = [count = splat<Pack>(divisor_)](Pack& slope, Pack& penalty, Pack x, Pack ridge) {
      slope = slope / count + ridge * x;
      penalty = ridge * x * x;
    };
    forEach(shape_, penalize, updated(gradient), written(penalties_), at, shape_.spread(ridge_));
    if (value == nullptr) return;
    sumCoordinates(chunks_, chunkSums_, *value);
    sumCoordinates(shape_, penalties_, sum_);
    for (int lane = 0; lane < shape_.storedLanes(); ++lane)
      (*value)[lane] = (*value)[lane] / divisor_ + sum_[lane] / 2;
  }

 private:
  void addChunk(const double* matrix, int chunk, bool withValue) {
    const int width = shape_.width;
    const int first = chunk * chunk_.dimension;
    const int present = std::min(chunk_.dimension, count_ - first);
    chooseRows(matrix, first, present);
    const bool paired = draws_ == nullptr && width > 1;
    for (int lane = 0; lane < width; lane += paired ? 2 : 1)
      (paired ? multiply<2> : multiply<1>)(rowsOf(lane, first, xStride_), &x_[lane * xStride_], &z_[lane],
                                           width);
    if (withValue) {
      loss_.evaluateSum(chunk_, present, z_, slopes_, losses_, sum_);
      for (int lane = 0; lane < width; ++lane) chunkSums_[chunk * width + lane] = sum_[lane];
    } else {
      loss_.evaluate(z_, slopes_, nullptr);
    }
    for (int lane = 0; lane < width; lane += paired ? 2 : 1)
      (paired ? accumulate<2> : accumulate<1>)(rowsOf(lane, first, gradientStride_), &slopes_[lane], width,
                                               &gradient_[lane * gradientStride_]);
  }

  // The row of zeros fills up the last chunk.
  void chooseRows(const double* matrix, int first, int present) {
    const int rows = rows_.count();
    const Eigen::Index stride = rows_.design().stride();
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

  Rows rowsOf(int lane, int first, int length) const {
    return {&starts_[draws_ == nullptr ? 0 : lane * chunk_.dimension], chunk_.dimension, length,
            rows_.isTriangular() ? first : -1};
  }

  LossRows rows_;
  Shape shape_;
  int gradientStride_;
  int xStride_;  // of (x, 1), but a margin has no use for the 1
  int count_;
  double divisor_;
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
  return std::make_unique<MeanLoss>(LossRows(std::move(design), model.loss), model, shape, nullptr);
}

std::unique_ptr<Function> minibatchLoss(std::shared_ptr<Design> design, const Model& model, Shape shape,
                                        const RowDraws& draws) {
  return std::make_unique<MeanLoss>(LossRows(std::move(design)), model, shape, &draws);
}

}  // namespace hdlab::regression
