#include "math/recent.hpp"

namespace hdlab {

void RecentValues::forget(const std::string& key) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.key == key; });
}

void RecentValues::trim(double most) {
  double total = 0;
  for (const Entry& entry : entries_) total += entry.weight;
  for (; total > most && entries_.size() > 1; entries_.erase(entries_.begin())) total -= entries_[0].weight;
}

std::shared_ptr<void> RecentValues::findAny(const std::string& key) {
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    if (entry->key != key) continue;
    if (entry != entries_.rbegin()) addAny(key, entry->value, entry->weight);
    return entries_.back().value;
  }
  return nullptr;
}

void RecentValues::addAny(const std::string& key, std::shared_ptr<void> value, double weight) {
  forget(key);
  entries_.push_back({key, std::move(value), weight});
}

}  // namespace hdlab
