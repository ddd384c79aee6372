#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "schema/settings.hpp"

namespace hdlab {

// A validated document. Copies share it.
class Experiment {
 public:
  // Throws a Refusal.
  explicit Experiment(std::string_view text);

  // The document with every default written out.
  std::string text() const;

  int dimension() const { return dimension_; }
  int steps() const { return steps_; }
  int replicates() const { return replicates_; }
  int methodCount() const;

  Settings settings(int width, std::span<const Variation> variations = {}) const {
    return {*document_, {width, dimension_}, variations, memory_.get()};
  }

  // The value at a dotted path such as "methods.0.stepSize", to vary by lane; null if there is none.
  const Json* field(std::string_view path) const;

  // This experiment without its sweep, and with numbers put at these paths. Throws a Refusal.
  Experiment with(std::span<const std::pair<std::string, double>> changes) const;

 private:
  std::shared_ptr<const Json> document_;
  std::shared_ptr<Memory> memory_ = std::make_shared<Memory>();
  int dimension_;
  int steps_;
  int replicates_;
};

}  // namespace hdlab
