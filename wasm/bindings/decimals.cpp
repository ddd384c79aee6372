// The C library's strtod works in 128-bit floats, which WebAssembly lacks: 7 kB of the first view.
// JavaScript's reading of a decimal is correctly rounded too, so the linker puts it in its place.
#include <emscripten/em_js.h>

#include <cstring>

EM_JS_DEPS(decimals, "$UTF8ToString");
EM_JS(double, readDecimal, (const char* text), { return Number(UTF8ToString(text)); })

// Its callers, nlohmann_json and the formula parser, have scanned the numeral and pass nothing after it.
extern "C" double __wrap_strtod(const char* text, char** end) {
  if (end != nullptr) *end = const_cast<char*>(text) + std::strlen(text);
  return readDecimal(text);
}
