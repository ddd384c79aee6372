// The operations on matrices, and the calls of whole functions.
#include "language/instruction.hpp"
#include "math/decompositions.hpp"
#include "math/lane_algebra.hpp"
#include "math/products.hpp"

namespace hdlab::formula {
namespace {

// Rows go past all the vectors in chunks, which stay in the cache.
constexpr int kChunkRows = 64;

int roundedUp(int count, int unit) { return (count + unit - 1) / unit * unit; }

// A matrix times the columns of b. A constant matrix serves all lanes at once; any other, its own lane.
class Times final : public Routine {
 public:
  Times(const Instruction& i, bool transposed)
      : transposed_(transposed),
        rows_((transposed ? i.operandTerms[1] : i.shape.dimension) / i.detail),
        length_(i.operandTerms[0] / rows_),
        stride_(roundedUp(length_, 2)),
        turns_(i.isShared ? 1 : i.shape.width),
        vectors_(i.detail * i.shape.width / turns_),
        matrix_(turns_ > 1 ? i.operandTerms[0] : 0),
        zeros_(Block::Zero(stride_)),
        along_(Block::Zero(Eigen::Index{stride_} * vectors_)),
        across_(Eigen::Index{kChunkRows} * vectors_) {}

  void run(const Instruction& i) override {
    for (int lane = 0; lane < turns_; ++lane) {
      if (turns_ > 1 && i.in[2].data != nullptr && i.in[2][lane] == 0) continue;
      for (int at = 0; at < matrix_.size(); ++at) matrix_[at] = i.in[0].data[at * turns_ + lane];
      const double* matrix = turns_ > 1 ? matrix_.data() : i.in[0].data;
      (this->*(transposed_ ? &Times::combineRows : &Times::dotRows))(matrix, i.in[1].data + lane,
                                                                     i.out + lane);
    }
  }

 private:
  Rows chunkAt(const double* matrix, int first) {
    const int count = roundedUp(std::min(kChunkRows, rows_ - first), kTileRows);
    for (int row = 0; row < count; ++row)
      starts_[row] = first + row < rows_ ? matrix + Eigen::Index{first + row} * length_ : zeros_.data();
    return {starts_.data(), count, length_};
  }

  // Entry j of vector v is at (j · vectors + v) · turns, in `in` and in `out`.
  void dotRows(const double* matrix, const double* in, double* out) {
    for (int v = 0; v < vectors_; ++v) {
      for (int j = 0; j < length_; ++j) along_[v * stride_ + j] = in[(j * vectors_ + v) * turns_];
    }
    for (int first = 0; first < rows_; first += kChunkRows) {
      const Rows chunk = chunkAt(matrix, first);
      const bool isDirect = turns_ == 1 && first + chunk.count <= rows_;
      double* to = isDirect ? out + first * vectors_ : across_.data();
      for (int v = 0; v < vectors_; v += 2)
        (v + 1 < vectors_ ? multiply<2> : multiply<1>)(chunk, &along_[v * stride_], to + v, vectors_);
      for (int at = 0; !isDirect && at < std::min(kChunkRows, rows_ - first) * vectors_; ++at)
        out[(first * vectors_ + at) * turns_] = across_[at];
    }
  }

  void combineRows(const double* matrix, const double* in, double* out) {
    along_.setZero();
    for (int first = 0; first < rows_; first += kChunkRows) {
      const Rows chunk = chunkAt(matrix, first);
      const bool isDirect = turns_ == 1 && first + chunk.count <= rows_;
      for (int at = 0; !isDirect && at < chunk.count * vectors_; ++at)
        across_[at] = at < (rows_ - first) * vectors_ ? in[(first * vectors_ + at) * turns_] : 0;
      const double* weights = isDirect ? in + first * vectors_ : across_.data();
      for (int v = 0; v < vectors_; v += 2)
        (v + 1 < vectors_ ? accumulate<2> : accumulate<1>)(chunk, weights + v, vectors_,
                                                           &along_[v * stride_]);
    }
    for (int v = 0; v < vectors_; ++v) {
      for (int j = 0; j < length_; ++j) out[(j * vectors_ + v) * turns_] = along_[v * stride_ + j];
    }
  }

  bool transposed_;
  int rows_, length_, stride_, turns_, vectors_;
  Block matrix_, zeros_;
  Block along_;   // the vectors that are as long as a row, a stride apart
  Block across_;  // a chunk of those that have a number for each row
  std::array<const double*, kChunkRows> starts_{};
};

// The operand as a block without padding: the tape's own if that has none, else a copy in `room`.
const Block& exactOperand(const Instruction& i, Block& room) {
  const int size = i.operandTerms[0] * i.shape.width;
  if (i.from != nullptr && i.from->size() == size) return *i.from;
  room.resize(size);
  copyNumbers(i.in[0].data, room.data(), size);
  return room;
}

class Length final : public Routine {
 public:
  explicit Length(Shape shape) : algebra_(shape) {}
  void run(const Instruction& i) override { algebra_.length(exactOperand(i, vector_), *i.to); }

 private:
  LaneAlgebra algebra_;
  Block vector_;
};

class Calling final : public Routine {
 public:
  explicit Calling(Function& function) : function_(function) {}

  void run(const Instruction& i) override {
    const bool isExact = i.to->size() == i.size;
    if (!isExact) gradient_.resize(i.size);
    function_.evaluate(exactOperand(i, point_), isExact ? *i.to : gradient_,
                       second.size() > 0 ? &second : nullptr);
    if (!isExact) copyNumbers(gradient_.data(), i.out, i.size);
  }

 private:
  Function& function_;
  Block point_, gradient_;
};

class EachRun final : public Routine {
 public:
  explicit EachRun(RunWork work) : work_(std::move(work)) {}

  void run(const Instruction& i) override {
    const int width = i.shape.width;
    for (int lane = 0; lane < width; ++lane) {
      if (i.in[2].data != nullptr && i.in[2][lane] == 0) continue;
      for (int side = 0; side < 2; ++side) {
        Point& operand = operands_.at(side);
        operand.resize(i.operandTerms.at(side));
        for (int term = 0; term < operand.size(); ++term) operand[term] = i.in.at(side)[term * width + lane];
      }
      const Point result = work_(lane, operands_[0], operands_[1]);
      for (int term = 0; term < result.size(); ++term) i.out[term * width + lane] = result[term];
    }
  }

 private:
  RunWork work_;
  std::array<Point, 2> operands_;
};

}  // namespace

std::unique_ptr<Routine> routineOf(const Instruction& instruction, Op op) {
  if (op == Op::kTimes || op == Op::kTransposedTimes)
    return std::make_unique<Times>(instruction, op != Op::kTimes);
  if (op == Op::kLength)
    return std::make_unique<Length>(Shape{instruction.shape.width, instruction.operandTerms[0]});
  return routineForEachRun([op, rows = instruction.detail](int, const Point& a, const Point& b) -> Point {
    switch (op) {
      case Op::kSolve: return solution(a, b, rows);
      case Op::kEigenvalue: return spectrumOf(a, rows, false).values.tail(1);
      case Op::kEigenvector: return spectrumOf(a, rows, true).vectors.tail(rows);
      case Op::kPolar: return polarFactor(a, rows);
      default: return polarSlope(a, b, rows);
    }
  });
}

std::unique_ptr<Routine> routineForEachRun(RunWork work) {
  return std::make_unique<EachRun>(std::move(work));
}

std::unique_ptr<Routine> routineCalling(Function& function) { return std::make_unique<Calling>(function); }

}  // namespace hdlab::formula
