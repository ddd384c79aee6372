#include "math/singular_rows.hpp"

#include <cmath>

#include "math/trigonometry.hpp"

namespace hdlab {
namespace {

constexpr double kRounding = 0x1p-52;
// The largest entry is scaled to about 2⁵⁰⁰. No sum of squares overflows, and few squares underflow.
constexpr int kTopExponent = 500;
constexpr int kMostSweeps = 60;

int evened(int count) { return (count + 1) & ~1; }
double total(Pack sums) { return sums[0] + sums[1]; }

}  // namespace

SingularRows::SingularRows(int rows, int columns)
    : tall_(rows > columns),
      count_(std::min(rows, columns)),
      length_(std::max(rows, columns)),
      head_(evened(length_)),
      stride_(head_ + evened(count_)),
      work_(Eigen::Index{count_} * stride_),
      peaks_(count_),
      columnPeaks_(length_),
      squares_(count_),
      values_(count_),
      sum_(head_),
      pairs_(count_),
      excess_(Point::Ones(evened(count_))),
      overlaps_(excess_),
      cosines_(excess_),
      sines_(excess_) {}

const Point& SingularRows::decompose(const double* matrix, int step) {
  double largest = 0;
  double fault = 0;
  for (int at = 0; at < count_ * length_; ++at) {
    largest = std::max(largest, std::abs(matrix[at * step]));
    fault += zeroIfFinite(matrix[at * step]);
  }
  work_.setZero();
  if (fault != 0 || largest == 0) return values_.setConstant(fault);

  const double scale = std::ldexp(1.0, std::min(kTopExponent - std::ilogb(largest), 2 * kTopExponent));
  peaks_.setZero();
  columnPeaks_.setZero();
  for (int i = 0; i < count_; ++i) {
    double* entries = row(i);
    for (int j = 0; j < length_; ++j) {
      entries[j] = scale * matrix[(i * across() + j * along()) * step];
      columnPeaks_[j] = std::max(columnPeaks_[j], std::abs(entries[j]));
    }
    entries[head_ + i] = 1;
  }
  if (count_ > 1) sweepUntilOrthogonal();
  for (int i = 0; i < count_; ++i) {
    Pack sums{};
    for (int j = 0; j < head_; j += 2) sums += load<Pack>(row(i) + j) * load<Pack>(row(i) + j);
    squares_[i] = dropIfRounding(i, total(sums)) ? 0 : total(sums);
    values_[i] = std::sqrt(squares_[i]) / scale;
  }
  return values_;
}

// The pairs of a round share no row, so their square roots and divisions overlap.
void SingularRows::sweepUntilOrthogonal() {
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    double mostOverlap = 0;
    double mostTurn = 0;
    for (int round = 0; round + 1 < evened(count_); ++round) {
      const int pairs = measurePairs(round);
      for (int at = 0; at < pairs; ++at) mostOverlap = std::max(mostOverlap, cosines_[at]);
      // tan 2θ = 2⟨a, b⟩ / (‖b‖² - ‖a‖²), with |θ| ≤ π/4.
      for (int at = 0; at < pairs; at += 2) {
        Pack excess = load<Pack>(&excess_[at]);
        Pack overlap = 2 * load<Pack>(&overlaps_[at]);
        const Pack size = magnitude(excess) + magnitude(overlap);
        excess /= size;
        overlap /= size;
        const Pack side = excess + withSignOf(squareRoot(excess * excess + overlap * overlap), excess);
        const Pack length = withSignOf(squareRoot(side * side + overlap * overlap), side);
        store(&cosines_[at], side / length);
        store(&sines_[at], overlap / length);
      }
      for (int at = 0; at < pairs; ++at) {
        const auto [first, second] = pairs_[at];
        const auto cosine = splat<Pack>(cosines_[at]);
        const auto sine = splat<Pack>(sines_[at]);
        mostTurn = std::max(mostTurn, std::abs(sine[0]));
        for (int j = 0, end = stride_; j < end; j += 2) {
          const Pack a = load<Pack>(first + j);
          const Pack b = load<Pack>(second + j);
          store(first + j, cosine * a - sine * b);
          store(second + j, sine * a + cosine * b);
        }
      }
    }
    // A rotation leaves another pair an overlap of about this product.
    if (mostOverlap * std::max(mostOverlap, mostTurn) <= 16 * kRounding) return;
  }
}

// Lists the pairs of this round of a round-robin that are not yet orthogonal, with |cos| of their angles.
int SingularRows::measurePairs(int round) {
  const int last = evened(count_) - 1;
  int pairs = 0;
  for (int offset = count_ % 2; 2 * offset < last; ++offset) {
    const int i = round + offset - (round + offset >= last ? last : 0);
    const int k = offset == 0 ? last : round - offset + (round < offset ? last : 0);
    const Pair pair{row(i), row(k)};
    Pack aa{};
    Pack ab{};
    Pack bb{};
    for (int j = 0, end = head_; j < end; j += 2) {
      const Pack a = load<Pack>(pair.first + j);
      const Pack b = load<Pack>(pair.second + j);
      aa += a * a;
      ab += a * b;
      bb += b * b;
    }
    if (dropIfRounding(i, total(aa)) || dropIfRounding(k, total(bb))) continue;
    const Pack lengths = squareRoot(Pack{total(aa), total(bb)});
    const double cosine = std::abs(total(ab)) / (lengths[0] * lengths[1]);
    if (cosine <= 2 * kRounding) continue;
    pairs_[pairs] = pair;
    excess_[pairs] = total(bb) - total(aa);
    overlaps_[pairs] = total(ab);
    cosines_[pairs++] = cosine;
  }
  return pairs;
}

// A row is rounding if it has shrunk to the last digits of what it was, and so has each entry in its column.
HDLAB_INLINE bool SingularRows::dropIfRounding(int index, double square) {
  const double share = 4 * kRounding * length_;
  peaks_[index] = std::max(peaks_[index], square);
  if (square > share * share * peaks_[index]) return false;
  if (square == 0) return true;
  double* entries = row(index);
  for (int j = 0; j < length_; ++j) {
    if (std::abs(entries[j]) > share * columnPeaks_[j]) return false;
  }
  std::fill(entries, entries + length_, 0.0);
  return true;
}

void SingularRows::compose(const Point& weights, double* matrix, int step) {
  for (int k = 0; k < count_; ++k) {
    const double unit = values_[k] > 0 ? 1 / std::sqrt(squares_[k]) : 0;
    for (int j = 0; j < head_; j += 2) store(row(k) + j, unit * load<Pack>(row(k) + j) * weights[k]);
  }
  double* sum = sum_.data();
  for (int i = 0; i < count_; ++i) {
    for (int j = 0; j < head_; j += 2) store(sum + j, Pack{});
    for (int k = 0; k < count_; ++k) {
      const double* entries = row(k);
      const auto u = splat<Pack>(entries[head_ + i]);
      for (int j = 0, end = head_; j < end; j += 2)
        store(sum + j, load<Pack>(sum + j) + u * load<Pack>(entries + j));
    }
    for (int j = 0; j < length_; ++j) matrix[(i * across() + j * along()) * step] = sum[j];
  }
}

}  // namespace hdlab
