#pragma once

#include <functional>
#include <map>
#include <memory>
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
using DomainFaults = std::map<int, std::string>;

// What has been worked out from the objects of one document, by object and name.
using Memory = std::map<std::pair<const Json*, std::string>, std::shared_ptr<const void>>;

// One object of a validated document, as a block of runs reads it.
class Settings {
 public:
  Settings(const Json& document, Shape shape, std::span<const Variation> variations = {},
           Memory* memory = nullptr)
      : root_(&document), object_(&document), shape_(shape), variations_(variations), memory_(memory) {}

  Shape shape() const { return shape_; }
  // The object as written, without its variations.
  const Json& json() const { return *object_; }

  // Where a function made from these settings, or from their children, notes its faults. It may be null.
  DomainFaults* faults() const { return faults_; }
  Settings noting(DomainFaults& faults) const;

  // The whole document.
  Settings root() const { return at(*root_); }
  // The same object for one run, as it is written, in a search that the lanes then share.
  Settings alone() const;
  bool isAlone() const { return isAlone_; }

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

  // Each lane's value of any number of the document.
  Lanes lanesOf(const Json& field) const;

  // What `make` gives, made once for this object of the document. It must not depend on the lanes.
  template <class T>
  std::shared_ptr<const T> remembered(std::string name,
                                      const std::function<std::shared_ptr<const void>()>& make) const {
    return std::static_pointer_cast<const T>(recall(std::move(name), make));
  }

 private:
  std::shared_ptr<const void> recall(std::string name,
                                     const std::function<std::shared_ptr<const void>()>& make) const;

  Settings at(const Json& object) const;

  const Json* root_;
  const Json* object_;
  Shape shape_;
  std::span<const Variation> variations_;
  Memory* memory_;
  DomainFaults* faults_ = nullptr;
  bool isAlone_ = false;
};

}  // namespace hdlab
