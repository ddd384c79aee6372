#include "bindings/plain.hpp"

namespace hdlab::bindings {
namespace {

std::string takeName(std::string_view& list) {
  const std::string_view name = list.substr(0, list.find(", "));
  list.remove_prefix(std::min(list.size(), name.size() + 2));
  return std::string(name);
}

}  // namespace

void setMember(val& object, std::string_view& list, const val& member) {
  const std::string name = takeName(list);
  if (!member.isUndefined()) object.set(name, member);
}

void declareMember(std::string& type, std::string_view& list, bool optional, std::string (*typeOfMember)()) {
  type += takeName(list) + (optional ? "?: " : ": ") + typeOfMember() + "; ";
}

}  // namespace hdlab::bindings
