#pragma once

#include <memory>
#include <string>
#include <vector>

namespace hdlab {

// Values by key, the most recently used last. All types share one implementation, which keeps the code small.
class RecentValues {
 public:
  void forget(const std::string& key);
  // Forgets the least recently used until the weights sum to `most` or less, or one value is left.
  void trim(double most);

 protected:
  std::shared_ptr<void> findAny(const std::string& key);
  void addAny(const std::string& key, std::shared_ptr<void> value, double weight);

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<void> value;
    double weight;
  };

  std::vector<Entry> entries_;
};

template <class Value>
class Recent : public RecentValues {
 public:
  // Null if there is none.
  std::shared_ptr<Value> find(const std::string& key) {
    return std::static_pointer_cast<Value>(findAny(key));
  }
  void add(const std::string& key, std::shared_ptr<Value> value, double weight = 1) {
    addAny(key, std::move(value), weight);
  }
};

}  // namespace hdlab
