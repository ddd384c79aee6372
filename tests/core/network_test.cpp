#include <cmath>

#include "catalog/kinetic/kinetic.hpp"
#include "math/singular_rows.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

struct Energy {
  double value;
  Matrix gradient;
};

// The nuclear energy of a momentum that is 0 outside a network's first weights.
Energy nuclearEnergy(const Matrix& p, double smoothing) {
  const auto columns = static_cast<int>(p.cols());
  const Json objective{{"kind", "network"},
                       {"hidden", Json::array({p.rows()})},
                       {"data", tableOf("columns " + std::to_string(columns), labelledRows(5, columns))}};
  const Json method{{"kind", "first-explicit"},
                    {"stepSize", 1},
                    {"damping", 1},
                    {"kinetic", {{"kind", "nuclear"}, {"smoothing", smoothing}}}};
  const Experiment experiment(Json{{"objective", objective}, {"methods", Json::array({method})}}.dump());
  const Settings document = experiment.settings(1);
  Block at = document.shape().block();
  std::copy_n(p.data(), p.size(), at.data());
  Block gradient = document.shape().block(kNaN);
  Lanes value(2);
  kineticOf(document.element("methods", 0), document.child("objective"))->evaluate(at, gradient, &value);
  EXPECT_TRUE((gradient.tail(at.size() - p.size()) == 0).all());
  return {value[0], Eigen::Map<Matrix>(gradient.data(), p.rows(), p.cols())};
}

// Gram–Schmidt, twice over.
Matrix orthonormalColumns(int rows, int columns, Uniform& uniform) {
  Matrix q = Matrix::NullaryExpr(rows, columns, [&] { return uniform(-1, 1); });
  for (int j = 0; j < columns; ++j) {
    for (int k = 0; k < 2 * j; ++k) q.col(j) -= q.col(k % j).dot(q.col(j)) * q.col(k % j);
    q.col(j).normalize();
  }
  return q;
}

TEST(NuclearEnergy, IsRightForEveryShapeRankAndScale) {
  Uniform uniform(3);
  for (const auto& [rows, columns] :
       {std::pair{1, 1}, {1, 6}, {7, 1}, {2, 2}, {9, 3}, {4, 11}, {12, 12}, {31, 25}}) {
    for (const int rank : {0, 1, (std::min(rows, columns) + 1) / 2, std::min(rows, columns)}) {
      for (const double scale : {1e-150, 1e-20, 0.01, 1.0, 1e20, 1e150}) {
        const double s = 0.01;
        const Matrix u = orthonormalColumns(rows, rank, uniform);
        const Matrix v = orthonormalColumns(columns, rank, uniform);
        Matrix p = Matrix::Zero(rows, columns);
        Matrix slope = p;
        double value = 0;
        for (int i = 0; i < rank; ++i) {
          // Some singular values repeat.
          const double sigma = scale * (i % 3 == 0 ? 1 : uniform(0.1, 3));
          p += sigma * u.col(i) * v.col(i).transpose();
          slope += sigma / std::hypot(sigma, s) * u.col(i) * v.col(i).transpose();
          value += sigma * (sigma / (std::hypot(sigma, s) + s));
        }
        SCOPED_TRACE(testing::Message() << rows << "×" << columns << " of rank " << rank << " at " << scale);
        const Energy found = nuclearEnergy(p, s);
        EXPECT_NEAR(found.value, value, 1e-13 * value);
        EXPECT_LE((found.gradient - slope).cwiseAbs().maxCoeff(), 1e-12 * slope.cwiseAbs().maxCoeff());
      }
    }
  }
}

TEST(NuclearEnergy, KeepsASmallSingularValueBesideAHugeOne) {
  const Matrix p{{3e150, 4e150, 0}, {-4, 3, 0}, {0, 0, 1e-150}};
  const Matrix slope = nuclearEnergy(p, 12).gradient;
  EXPECT_NEAR(slope(0, 0), 0.6, 1e-15);
  EXPECT_NEAR(slope(1, 0), -4.0 / 13, 1e-15);
  EXPECT_NEAR(slope(2, 2), 1e-150 / 12, 1e-165);
  EXPECT_LT((nuclearEnergy(p.transpose(), 12).gradient - slope.transpose()).norm(), 1e-15);
}

TEST(SingularRows, AreNotNumbersForAMatrixThatIsNotFinite) {
  for (const double entry : {kNaN, kInfinity}) {
    const std::array matrix{1.0, entry, 2.0, 3.0};
    SingularRows factors(2, 2);
    EXPECT_TRUE(factors.decompose(matrix.data()).isNaN().all());
  }
}

TEST(Network, GivesARunTheSameBitsInAnyBlock) {
  const Json document = Json::parse(R"({
    "objective": {"kind": "network", "hidden": [5, 3], "loss": "logistic", "holdout": 0.2, "data": {"name": "moons"}},
    "noise": {"kind": "minibatch", "size": 37}, "steps": 30,
    "methods": [{"kind": "first-explicit", "stepSize": 0.05, "damping": 2,
                 "kinetic": {"kind": "nuclear", "smoothing": 0.001}}]})");
  const std::vector<Outcome> together = runBlock(Experiment(document.dump()), {0, 1, 2, 3});
  for (int replicate = 0; replicate < 4; ++replicate)
    EXPECT_TRUE(sameBits(together[replicate], runAlone(document, replicate)));
  EXPECT_NE(together[0].f, together[1].f);
}

}  // namespace
}  // namespace hdlab::test
