#include "analysis/view/network_picture.hpp"

#include "catalog/objective/network_settings.hpp"
#include "data/describe.hpp"
#include "math/trigonometry.hpp"

namespace hdlab {
namespace {

// The page predicts for the rows in each frame, so a larger network shows fewer.
constexpr int kMostWeightsByRows = 4'000'000;
constexpr int kFewestRows = 100;
constexpr int kChunkRows = 32;

std::array<double, 2> rangeAround(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  const double margin = most > least ? 0.06 * (most - least) : std::max(1.0, std::abs(most));
  return {least - margin, most + margin};
}

// 2 sigmoid(z) - 1
double leadOf(double z) { return hyperbolicTangent(splat<Pack>(z / 2))[0]; }

}  // namespace

NetworkPicture::NetworkPicture(const Experiment& experiment)
    : design_(regression::designOf(experiment.settings(1).child("objective").json())),
      architecture_(network::architectureOf(experiment.settings(1).child("objective"))),
      network_(architecture_, kChunkRows) {
  const int most = std::max(kMostWeightsByRows / architecture_.dimension(), kFewestRows);
  for (const auto& design : {design_, design_->heldOut()}) {
    if (!design) continue;
    const double* matrix = design->matrix();
    const auto table = regression::tableAt(design->layout().table);
    const bool hasTwoLabels = design->layout().labels.size() == 2;
    for (const int row : regression::rowsShown(*design, std::min(most, 1000))) {
      const double* features = matrix + Eigen::Index{row} * design->stride();
      inputs_.insert(inputs_.end(), features, features + architecture_.inputs());
      shown_.first.push_back(design->given(*table, row, 0));
      shown_.second.push_back(architecture_.inputs() > 1 ? design->given(*table, row, 1) : 0);
      const double target = design->targets()[row];
      shown_.targets.push_back(hasTwoLabels ? std::max(target, 0.0) : target);
    }
    if (design == design_) shown_.trained = static_cast<int>(shown_.targets.size());
  }
  shown_.firstRange = rangeAround(shown_.first);
  shown_.secondRange = rangeAround(shown_.second);
  shown_.targetRange = rangeAround(shown_.targets);
}

void NetworkPicture::evaluate(std::span<const double> x, const std::vector<double>& inputs,
                              const std::function<void(const double*, int)>& use) {
  if (std::ssize(x) != architecture_.dimension()) return;
  network_.load(x.data());
  const int width = architecture_.inputs();
  const int count = static_cast<int>(inputs.size()) / width;
  for (int first = 0; first < count; first += kChunkRows) {
    const int present = std::min(kChunkRows, count - first);
    for (int row = 0; row < present; ++row) network_.setInputs(row, &inputs[(first + row) * width]);
    const double* outputs = network_.forward();
    for (int row = 0; row < present; ++row) use(outputs + row, row);
  }
}

std::vector<double> NetworkPicture::predictions(std::span<const double> x) {
  std::vector<double> out;
  evaluate(x, inputs_, [&](const double* output, int row) {
    out.push_back(design_->layout().classifies && !std::isnan(*output) ? network_.labelOf(row) : *output);
  });
  return out;
}

double NetworkPicture::inputAt(int feature, int cell, int size) const {
  const auto [low, high] = feature == 0 ? shown_.firstRange : shown_.secondRange;
  return design_->standardized(feature, low + (high - low) * (cell + 0.5) / size);
}

std::vector<double> NetworkPicture::field(std::span<const double> x, int size) {
  std::vector<double> out;
  if (architecture_.inputs() != 2) return out;
  std::vector<double> inputs(2 * size * size);
  for (int cell = 0; cell < size * size; ++cell) {
    inputs[2 * cell] = cell < size ? inputAt(0, cell, size) : inputs[2 * (cell - size)];
    inputs[2 * cell + 1] = cell % size == 0 ? inputAt(1, size - 1 - cell / size, size) : inputs[2 * cell - 1];
  }
  out.resize(inputs.size());
  double* next = out.data();
  const bool classifies = design_->layout().classifies;
  const int outputs = architecture_.outputs();
  const auto [low, high] = shown_.targetRange;
  evaluate(x, inputs, [&](const double* output, int row) {
    if (!classifies) {
      const double height = (2 * *output - low - high) / (high - low);
      *next++ = height > 0 ? 1 : 0;
      *next++ = std::min(std::abs(height), 1.0);
      return;
    }
    const int label = network_.labelOf(row);
    double lead = outputs == 1 ? std::abs(*output) : kInfinity;
    for (int other = 0; other < outputs && outputs > 1; ++other) {
      if (other != label) lead = std::min(output[label * kChunkRows] - output[other * kChunkRows], lead);
    }
    *next++ = label;
    *next++ = leadOf(lead);
  });
  return out;
}

std::vector<double> NetworkPicture::curve(std::span<const double> x, int size) {
  std::vector<double> inputs;
  for (int cell = 0; cell < size && architecture_.inputs() == 1; ++cell)
    inputs.push_back(inputAt(0, cell, size));
  std::vector<double> out;
  evaluate(x, inputs, [&](const double* output, int) {
    out.push_back(design_->layout().classifies ? (1 + leadOf(*output)) / 2 : *output);
  });
  return out;
}

}  // namespace hdlab
