// Turns a struct that the core returns into a plain JavaScript value, and declares its type in core.d.ts.
// Numbers stay as they are, NaN and ∞ included. An empty optional member is left out.
#pragma once

#include <variant>

#include "bindings/record.hpp"

namespace hdlab::bindings {

// An enumeration's names, in its order.
template <class Enumeration>
inline constexpr auto kNames = nullptr;

// The members of a struct that JavaScript sees, under the same names.
template <class Struct>
struct Members;

#define HDLAB_MEMBERS(Struct, ...)                          \
  template <>                                               \
  struct Members<Struct> : Struct {                         \
    static constexpr std::string_view kList = #__VA_ARGS__; \
    auto tied() const { return std::tie(__VA_ARGS__); }     \
  }

// These two take the member's name off the front of `list`. They are not templates, to keep the module small.
void setMember(val& object, std::string_view& list, const val& member);
void declareMember(std::string& type, std::string_view& list, bool optional, std::string (*typeOfMember)());

template <class T, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool kIs<Template<Parts...>, Template> = true;

// A list of (name, value) pairs becomes an object.
template <class T>
concept NamedList = kIs<typename T::value_type, std::pair>;

template <class T>
val plainValue(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return val(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return val(static_cast<double>(value));
  } else if constexpr (std::is_enum_v<T>) {
    return plainValue(kNames<T>.at(static_cast<std::size_t>(value)));
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return val(std::string(value));
  } else if constexpr (kIs<T, std::optional>) {
    return value ? plainValue(*value) : val::undefined();
  } else if constexpr (kIs<T, std::variant>) {
    return std::visit([](const auto& held) { return plainValue(held); }, value);
  } else if constexpr (NamedList<T>) {
    val object = val::object();
    for (const auto& [name, item] : value) object.set(plainValue(name), plainValue(item));
    return object;
  } else if constexpr (requires { value.begin(); }) {
    val array = val::array();
    for (int at = 0; const auto& item : value) array.set(at++, plainValue(item));
    return array;
  } else {
    val object = val::object();
    std::string_view list = Members<T>::kList;
    std::apply([&](const auto&... members) { (setMember(object, list, plainValue(members)), ...); },
               Members<T>{value}.tied());
    return object;
  }
}

template <class T>
std::string plainType() {
  if constexpr (std::is_arithmetic_v<T>) {
    return std::is_same_v<T, bool> ? "boolean" : "number";
  } else if constexpr (std::is_enum_v<T>) {
    return unionOf(kNames<T>);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return "string";
  } else if constexpr (kIs<T, std::optional>) {
    return plainType<typename T::value_type>() + " | undefined";
  } else if constexpr (kIs<T, std::variant>) {
    static_assert(std::variant_size_v<T> == 2);
    return plainType<std::variant_alternative_t<0, T>>() + " | " +
           plainType<std::variant_alternative_t<1, T>>();
  } else if constexpr (NamedList<T>) {
    return "Record<string, " + plainType<typename T::value_type::second_type>() + ">";
  } else if constexpr (requires(T list) { list.begin(); }) {
    const std::string item = plainType<typename T::value_type>();
    const bool isPair = std::is_same_v<T, std::array<typename T::value_type, 2>>;
    return isPair ? "[" + item + ", " + item + "]" : "Array<" + item + ">";
  } else {
    std::string type = "{ ";
    std::string_view list = Members<T>::kList;
    [&]<class... Member>(std::type_identity<std::tuple<const Member&...>>) {
      (declareMember(type, list, kIs<Member, std::optional>, &plainType<Member>), ...);
    }(std::type_identity<decltype(std::declval<Members<T>>().tied())>{});
    return type + "}";
  }
}

// A function or a method with these arguments, for Embind.
template <auto kFunction, class... Arguments>
auto returningPlain() {
  struct Result : val {
    explicit Result(const val& value) : val(value) {}
  };
  using Returned = std::invoke_result_t<decltype(kFunction), Arguments...>;
  emscripten::register_type<Result>(plainType<Returned>().c_str());
  return +[](Arguments... arguments) { return Result(plainValue(std::invoke(kFunction, arguments...))); };
}

}  // namespace hdlab::bindings
