#include "analysis/view/directions.hpp"

#include <cmath>

#include "math/decompositions.hpp"
#include "search/sampling.hpp"

namespace hdlab {
namespace {

constexpr int kPointsOfPath = 600;
// Further out, a run is on its way to overflow, and squares would get there first.
constexpr double kFarthest = 1e100;

// The part of `v` at right angles to `u`, as a unit vector; if there is none, that of an axis.
Point across(const Point& u, const Point& v) {
  const Point rest = along(v, -dot(u, v), u);
  if (lengthOf(rest) > 1e-6 * lengthOf(v)) return unit(rest);
  Point axis = Point::Zero(u.size());
  axis[std::abs(u[0]) < std::abs(u[1]) ? 0 : 1] = 1;
  return across(u, axis);
}

}  // namespace

DirectionsTask::DirectionsTask(Experiment experiment, int method, double aspect)
    : experiment_(std::move(experiment)), method_(method), aspect_(aspect) {
  begin(method, std::clamp(2'000'000 / experiment_.dimension(), 20, 120));
}

void DirectionsTask::begin(int method, int points) {
  batch_ = std::make_unique<Batch>(experiment_, method, std::array{0});
  growth_ = logOf(experiment_.steps() + 1.0) / points;
  nextLook_ = 0;
}

bool DirectionsTask::advance(double work) {
  while (!landscape_) {
    for (; batch_->stepsTaken() < nextLook_ && !batch_->finished(); work -= experiment_.dimension()) {
      if (work <= 0) return false;
      batch_->step();
    }
    const int step = batch_->stepsTaken();
    if (const Point x = batch_->position(0); lengthOf(x) < kFarthest) visit(step, x);
    nextLook_ = step + 1 + static_cast<int>(growth_ * step);
    if (!batch_->finished()) continue;
    const int next = plane_ ? batch_->methodIndex() + 1 : 0;
    if (!plane_) {
      findPlane();
      findSpectrum();
    }
    if (next < experiment_.methodCount()) {
      begin(next, kPointsOfPath);
    } else {
      frame();
    }
  }
  done_ = landscape_->advance(work);
  if (done_) found_.grid = landscape_->grid();
  return done_;
}

void DirectionsTask::visit(int step, const Point& x) {
  if (!plane_) return visited_.push_back(x);
  const auto [a, b] = plane_->project(x, 0);
  found_.paths.insert(found_.paths.end(), {1.0 * batch_->methodIndex(), 1.0 * step, a, b});
  if (batch_->methodIndex() != method_ || eigenvectors_.empty()) return;
  found_.steps.push_back(step);
  for (std::size_t i = 0; i < eigenvectors_.size(); ++i)
    found_.errors.push_back(std::abs(dot(eigenvectors_[i], x) - centres_[i]));
}

// Principal components, from the Gram matrix of the centred points. The plane passes through the path's end.
void DirectionsTask::findPlane() {
  const Point zero = Point::Zero(experiment_.dimension());
  while (visited_.size() < 2) visited_.push_back(visited_.empty() ? zero : visited_[0]);
  const int count = static_cast<int>(visited_.size());
  const Point end = visited_.back();
  Point mean = zero;
  for (const Point& x : visited_) mean = along(mean, 1.0 / count, x);
  for (Point& x : visited_) x = along(x, -1, mean);
  Point gram(count * count);
  double total = 0;
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j <= i; ++j) gram[i * count + j] = gram[j * count + i] = dot(visited_[i], visited_[j]);
    total += gram[i * count + i];
  }
  const Spectrum spectrum = spectrumOf(gram, count, true);
  std::array axes{zero, zero};
  for (int rank = 0; rank < 2; ++rank) {
    const double* weights = &spectrum.vectors[(count - 1 - rank) * count];
    // The path starts on the left, and above.
    const double sign = (weights[0] < 0) == (rank == 0) ? 1 : -1;
    for (int i = 0; i < count; ++i) axes[rank] = along(axes[rank], sign * weights[i], visited_[i]);
    found_.shares.push_back(total > 0 ? std::max(0.0, spectrum.values[count - 1 - rank]) / total : 0);
  }
  const Point u = across(zero, axes[0]);
  plane_.emplace(end, u, across(u, axes[1]));
  visited_.clear();
}

// f counts as quadratic if its gradient is g(0) + Hx at points that H was not taken from.
void DirectionsTask::findSpectrum() {
  const int dimension = experiment_.dimension();
  if (dimension > kMostDimensionsOfSpectrum || hasPenalty(experiment_.settings(1))) return;
  const Objective objective = makeObjective(experiment_.settings(1).child("objective"));
  Function& f = *objective.function;
  Point x = Point::Zero(dimension);
  const Point atZero = sampleOf(f, x).gradient;
  Point hessian(dimension * dimension);
  constexpr double kShift = 1024;
  for (int i = 0; i < dimension; ++i) {
    x[i] = kShift;
    hessian.segment(i * dimension, dimension) =
        scaled(1 / kShift, along(sampleOf(f, x).gradient, -1, atZero));
    x[i] = 0;
  }
  for (const double scale : {0.3, -7.0}) {
    x = scaled(scale, sampleDirections(dimension).back());
    Point miss = along(sampleOf(f, x).gradient, -1, atZero);
    const double size = lengthOf(miss) + lengthOf(atZero);
    for (int i = 0; i < dimension; ++i)
      miss = along(miss, -x[i], pointFrom(&hessian[i * dimension], dimension));
    if (!(lengthOf(miss) <= 1e-9 * size)) return;
  }
  const Spectrum spectrum = spectrumOf(hessian, dimension, true);
  for (int i = 0; i < dimension; ++i) {
    if (!(spectrum.values[i] > 1e-13 * std::abs(spectrum.values[dimension - 1]))) continue;
    found_.eigenvalues.push_back(spectrum.values[i]);
    eigenvectors_.push_back(pointFrom(&spectrum.vectors[i * dimension], dimension));
    centres_.push_back(-dot(eigenvectors_.back(), atZero) / spectrum.values[i]);
  }
}

// A view of the chosen method's path and the minimizer, at one scale for both axes.
void DirectionsTask::frame() {
  std::vector<PlanePoint> points;
  if (const auto& minimizers = batch_->objective().minimizers; !minimizers.empty()) {
    points.push_back(plane_->project(minimizers[0], 0));
    found_.minimizer = {points[0][0], points[0][1]};
  }
  const Numbers& paths = found_.paths;
  for (std::size_t at = 0; at < paths.size(); at += 4) {
    if (paths[at] == method_) points.push_back({paths[at + 2], paths[at + 3]});
  }
  if (points.empty()) points.push_back({});
  Extent box{kInfinity, -kInfinity, kInfinity, -kInfinity};
  for (const auto [a, b] : points)
    box = {std::min(box.left, a), std::max(box.right, a), std::min(box.bottom, b), std::max(box.top, b)};
  const double reach = 0.65 * std::max((box.right - box.left) / aspect_, box.top - box.bottom);
  const double half = reach > 0 ? reach : 1;
  const double a = (box.left + box.right) / 2;
  const double b = (box.bottom + box.top) / 2;
  found_.extent = {a - half * aspect_, a + half * aspect_, b - half, b + half};
  landscape_.emplace(experiment_, found_.extent, *plane_);
}

}  // namespace hdlab
