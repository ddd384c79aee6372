#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "experiment/catalog.hpp"
#include "experiment/json.hpp"
#include "math/block.hpp"

namespace hdlab {

// One number of the document, given another value in each lane.
struct Variation {
  const Json* field;
  std::vector<double> values;
};

// One object of a validated document, as a block of runs reads it.
class Settings {
 public:
  Settings(const Json& object, Shape shape, std::span<const Variation> variations = {})
      : object_(&object), shape_(shape), variations_(variations) {}

  Shape shape() const { return shape_; }

  bool has(std::string_view name) const;
  Settings child(std::string_view name) const;
  Settings element(std::string_view name, int index) const;

  Lanes lanes(std::string_view name) const;
  Block vector(std::string_view name) const;
  bool flag(std::string_view name) const;
  std::string_view text(std::string_view name) const;
  // For numbers that all lanes share, such as a count.
  double shared(std::string_view name) const;

  template <class Entry>
  const Entry& entryIn(std::span<const Entry> entries) const {
    return *findKind(entries, text("kind"));
  }

 private:
  Lanes lanesOf(const Json& field) const;

  const Json* object_;
  Shape shape_;
  std::span<const Variation> variations_;
};

}  // namespace hdlab
