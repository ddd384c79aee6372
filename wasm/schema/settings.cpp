#include "schema/settings.hpp"

#include <nlohmann/json.hpp>

namespace hdlab {

bool Settings::has(std::string_view name) const { return object_->contains(name); }

bool Settings::isText(std::string_view name) const { return object_->at(name).is_string(); }

int Settings::count(std::string_view list) const { return static_cast<int>(object_->at(list).size()); }

std::vector<std::string> Settings::names() const {
  std::vector<std::string> names;
  for (auto field = object_->begin(); field != object_->end(); ++field) names.push_back(field.key());
  return names;
}

Settings Settings::at(const Json& object) const {
  Settings other = *this;
  other.object_ = &object;
  return other;
}

Settings Settings::child(std::string_view name) const { return at(object_->at(name)); }

Settings Settings::element(std::string_view name, int index) const { return at(object_->at(name).at(index)); }

Settings Settings::noting(DomainFaults& faults) const {
  Settings other = *this;
  other.faults_ = &faults;
  return other;
}

Settings Settings::alone() const {
  Settings other = *this;
  other.shape_.width = 1;
  other.variations_ = {};
  other.isAlone_ = true;
  return other;
}

Lanes Settings::lanesOf(const Json& field) const {
  Lanes values = shape_.lanes(field.get<double>());
  for (const Variation& variation : variations_) {
    if (variation.field != &field) continue;
    for (int lane = 0; lane < shape_.width; ++lane) shape_.set(values, lane, variation.values[lane]);
  }
  return values;
}

std::shared_ptr<const void> Settings::recall(std::string name,
                                             const std::function<std::shared_ptr<const void>()>& make) const {
  if (memory_ == nullptr) return make();
  std::shared_ptr<const void>& known = (*memory_)[{object_, std::move(name)}];
  return known ? known : known = make();
}

Lanes Settings::lanes(std::string_view name) const { return lanesOf(object_->at(name)); }

Block Settings::vector(std::string_view name) const {
  Block block(shape_.size());
  int at = 0;
  for (const Json& coordinate : object_->at(name)) {
    block.segment(at, shape_.width) = lanesOf(coordinate).head(shape_.width);
    at += shape_.width;
  }
  return block;
}

bool Settings::flag(std::string_view name) const { return object_->at(name).get<bool>(); }

std::string_view Settings::text(std::string_view name) const {
  return object_->at(name).get_ref<const std::string&>();
}

double Settings::shared(std::string_view name) const { return lanes(name)[0]; }

}  // namespace hdlab
