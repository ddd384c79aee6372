// This folder is the core's face to JavaScript, and the only part that knows Emscripten.
// Arrays are copied in and out, so nothing outside points into the heap.
#pragma once

#include <emscripten/bind.h>

#include "run/recording.hpp"

namespace hdlab::bindings {

using emscripten::class_;
using emscripten::function;
using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(Float64Array);
EMSCRIPTEN_DECLARE_VAL_TYPE(Text);
EMSCRIPTEN_DECLARE_VAL_TYPE(Texts);

// A TypeScript union of an enumeration's names, given in its order.
std::string unionOf(const auto& names) {
  std::string type;
  for (const std::string_view name : names) type += (type.empty() ? "'" : " | '") + std::string(name) + "'";
  return type;
}

template <class Values>
Float64Array copyOut(const Values& values) {
  return Float64Array(val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice"));
}

inline Numbers copyIn(const Float64Array& array) {
  Numbers numbers(array["length"].as<std::size_t>());
  val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<void>("set", array);
  return numbers;
}

// A value object whose members may be arrays, text and enumerations.
template <class Owner>
struct Record : emscripten::value_object<Owner> {
  using emscripten::value_object<Owner>::value_object;

  Record& numbers(const char* name, Numbers Owner::* member) {
    return converted<Float64Array>(
        name, [member](const Owner& owner) { return copyOut(owner.*member); },
        [member](Owner& owner, const Float64Array& array) { owner.*member = copyIn(array); });
  }

  Record& text(const char* name, std::string Owner::* member) {
    return converted<Text>(
        name, [member](const Owner& owner) { return Text(val(owner.*member)); },
        [member](Owner& owner, const Text& text) { owner.*member = text.as<std::string>(); });
  }

  Record& texts(const char* name, std::vector<std::string> Owner::* member) {
    return converted<Texts>(
        name, [member](const Owner& owner) { return Texts(val::array(owner.*member)); },
        [member](Owner& owner, const Texts& texts) {
          owner.*member = emscripten::vecFromJSArray<std::string>(texts);
        });
  }

  template <class Name, class Enumeration>
  Record& named(const char* name, Enumeration Owner::* member, std::span<const std::string_view> names) {
    return converted<Name>(
        name,
        [=](const Owner& owner) {
          return Name(val(std::string(names[static_cast<std::size_t>(owner.*member)])));
        },
        [=](Owner& owner, const Name& given) {
          owner.*member = static_cast<Enumeration>(
              std::ranges::find(names, given.template as<std::string>()) - names.begin());
        });
  }

 private:
  template <class Value>
  Record& converted(const char* name, std::function<Value(const Owner&)> get,
                    std::function<void(Owner&, Value)> set) {
    this->field(name, get, set);
    return *this;
  }
};

}  // namespace hdlab::bindings
