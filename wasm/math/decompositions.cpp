#include "math/decompositions.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <Eigen/SVD>

namespace hdlab {
namespace {

using Matrix = Eigen::MatrixXd;

Matrix matrixOf(const Point& entries, int rows) {
  return Eigen::Map<const Matrix>(entries.data(), entries.size() / rows, rows).transpose();
}

Point entriesOf(const Matrix& matrix) {
  const Matrix transposed = matrix.transpose();
  return Eigen::Map<const Point>(transposed.data(), transposed.size());
}

// Out of line, as each product that Eigen writes out is long.
[[gnu::noinline]] Matrix times(const Matrix& a, const Matrix& b) { return a * b; }

// U Σ Vᵀ without the singular values that are 0 to rounding.
struct Factors {
  Matrix u;
  Eigen::VectorXd values;
  Matrix v;
  Eigen::VectorXd allValues;

  explicit Factors(const Matrix& matrix) {
    constexpr int kOptions =
        int{Eigen::ComputeThinU} | int{Eigen::ComputeThinV} | int{Eigen::HouseholderQRPreconditioner};
    Eigen::JacobiSVD<Matrix, kOptions> svd(matrix);
    svd.setThreshold(0x1p-52 * static_cast<double>(std::max(matrix.rows(), matrix.cols())));
    const Eigen::Index rank = svd.rank();
    u = svd.matrixU().leftCols(rank);
    v = svd.matrixV().leftCols(rank);
    allValues = svd.singularValues();
    values = allValues.head(rank);
  }
};

}  // namespace

Point solution(const Point& a, const Point& b, int size) {
  const Eigen::PartialPivLU<Matrix> factors(matrixOf(a, size));
  if ((factors.matrixLU().diagonal().array() == 0).any()) return Point::Constant(b.size(), kNaN);
  return entriesOf(factors.solve(matrixOf(b, size)));
}

Spectrum spectrumOf(const Point& symmetric, int size, bool withVectors) {
  const Matrix matrix = matrixOf(symmetric, size);
  const double skew = (entriesOf(matrix.transpose()) - symmetric).abs().maxCoeff();
  if (!symmetric.allFinite() || skew > 1e-8 * symmetric.abs().maxCoeff())
    return {Point::Constant(size, kNaN), Point::Constant(symmetric.size(), kNaN)};
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(
      matrix, withVectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  return {solver.eigenvalues(), withVectors ? entriesOf(solver.eigenvectors().transpose()) : Point()};
}

Point singularValues(const Point& matrix, int rows) {
  if (!matrix.allFinite()) return Point::Constant(std::min<Eigen::Index>(rows, matrix.size() / rows), kNaN);
  return Factors(matrixOf(matrix, rows)).allValues;
}

Point polarFactor(const Point& matrix, int rows) {
  if (!matrix.allFinite()) return Point::Constant(matrix.size(), kNaN);
  const Factors factors(matrixOf(matrix, rows));
  return entriesOf(times(factors.u, factors.v.transpose()));
}

// With M = UᵀWV: U [(Mᵢⱼ - Mⱼᵢ)/(σᵢ + σⱼ)] Vᵀ + (I - UUᵀ) W V Σ⁻¹ Vᵀ + U Σ⁻¹ Uᵀ W (I - VVᵀ).
Point polarSlope(const Point& matrix, const Point& weights, int rows) {
  if (!matrix.allFinite()) return Point::Constant(matrix.size(), kNaN);
  const auto [u, values, v, allValues] = Factors(matrixOf(matrix, rows));
  const Matrix w = matrixOf(weights, rows);
  const Matrix left = times(u.transpose(), w);
  const Matrix m = times(left, v);
  Matrix turn = m;
  Matrix acrossU = times(w, v) - times(u, m);
  Matrix acrossV = left - times(m, v.transpose());
  for (Eigen::Index i = 0; i < values.size(); ++i) {
    for (Eigen::Index j = 0; j < values.size(); ++j)
      turn(i, j) = (m(i, j) - m(j, i)) / (values[i] + values[j]);
    acrossU.col(i) /= values[i];
    acrossV.row(i) /= values[i];
  }
  return entriesOf(times(times(u, turn) + acrossU, v.transpose()) + times(u, acrossV));
}

}  // namespace hdlab
