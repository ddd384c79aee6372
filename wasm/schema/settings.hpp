#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "math/block.hpp"
#include "schema/json.hpp"
#include "schema/kind.hpp"

namespace hdlab {

// One number of the document, given another value in each lane.
struct Variation {
  const Json* field;
  std::vector<double> values;
};

// Lanes in which a formula has just been taken outside its domain, each with the reason.
using DomainFaults = std::vector<std::pair<int, std::string>>;

// One object of a validated document, as a block of runs reads it.
class Settings {
 public:
  Settings(const Json& object, Shape shape, std::span<const Variation> variations = {},
           DomainFaults* faults = nullptr)
      : object_(&object), shape_(shape), variations_(variations), faults_(faults) {}

  Shape shape() const { return shape_; }
  // The object as written, without its variations.
  const Json& json() const { return *object_; }

  // Where a function made from these settings, or from their children, notes its faults. It may be null.
  DomainFaults* faults() const { return faults_; }
  Settings noting(DomainFaults& faults) const { return {*object_, shape_, variations_, &faults}; }

  bool has(std::string_view name) const;
  bool isText(std::string_view name) const;
  int count(std::string_view list) const;
  std::vector<std::string> names() const;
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
  DomainFaults* faults_;
};

}  // namespace hdlab
