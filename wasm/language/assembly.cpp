#include "language/assembly.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

namespace hdlab::formula {
namespace {

constexpr int kArguments = 3;

// LEB128 of a number that is not negative. A signed one must leave its top bit clear.
void putNumber(Bytes& bytes, std::size_t number, bool isSigned = false) {
  for (; number >= (isSigned ? 0x40U : 0x80U); number >>= 7) bytes.push_back((number & 0x7f) | 0x80);
  bytes.push_back(number);
}

void putSized(Bytes& bytes, const Bytes& content) {
  putNumber(bytes, content.size());
  bytes.insert(bytes.end(), content.begin(), content.end());
}

}  // namespace

int Assembly::addLocal(std::uint8_t type) {
  locals_.push_back(type);
  return kArguments + localCount() - 1;
}

Assembly& Assembly::put(Code code) {
  code_.push_back(static_cast<std::uint8_t>(code));
  return *this;
}

Assembly& Assembly::put(Code code, int immediate) {
  put(code);
  putNumber(code_, immediate, code == Code::kConstant);
  return *this;
}

Assembly& Assembly::put(Simd code) {
  code_.push_back(0xfd);
  putNumber(code_, static_cast<std::size_t>(code));
  return *this;
}

Assembly& Assembly::begin(Code code) {
  constexpr int kNoResult = 0x40;
  return put(code, kNoResult);
}

Assembly& Assembly::loadWhole(int offset) {
  put(Code::kLoad, 2);
  putNumber(code_, offset);
  return *this;
}

Assembly& Assembly::access(Simd code, int offset) {
  put(code);
  code_.push_back(3);
  putNumber(code_, offset);
  return *this;
}

Assembly& Assembly::call(std::uintptr_t function) {
  const auto import = std::ranges::find(called_, function) - called_.begin();
  if (import == std::ssize(called_)) called_.push_back(function);
  return put(Code::kCall, static_cast<int>(import));
}

Traced Assembly::taken() {
  const Traced result = newPack();
  set(result.local);
  return result;
}

Traced Assembly::apply(Simd code, std::initializer_list<Traced> operands) {
  for (const Traced operand : operands) get(operand.local);
  return put(code).taken();
}

Traced Assembly::number(double value) {
  put(Simd::kConstant);
  for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, 16>>(std::array{value, value}))
    code_.push_back(byte);
  return taken();
}

Traced Assembly::firstsOf(Traced a, Traced b) {
  get(a.local).get(b.local).put(Simd::kShuffle);
  for (std::uint8_t byte = 0; byte < 16; ++byte) code_.push_back(byte < 8 ? byte : byte + 8);
  return taken();
}

Bytes Assembly::module() const {
  Bytes body;
  putNumber(body, locals_.size());
  for (const std::uint8_t type : locals_) body.insert(body.end(), {1, type});
  body.insert(body.end(), code_.begin(), code_.end());
  body.push_back(static_cast<std::uint8_t>(Code::kEnd));
  Bytes bodies{1};
  putSized(bodies, body);

  Bytes imports;
  putNumber(imports, called_.size() + 1);
  imports.insert(imports.end(), {1, 'e', 1, 'm', 2, 0, 0});
  for (const std::uintptr_t function : called_) {
    const std::string name = std::to_string(function);
    putSized(imports, {'f'});
    putSized(imports, {name.begin(), name.end()});
    imports.insert(imports.end(), {0, 1});  // a function of the second type
  }
  Bytes exports{1, 1, 'k', 0};
  putNumber(exports, called_.size());

  Bytes bytes{0, 'a', 's', 'm', 1, 0, 0, 0};
  const auto section = [&](std::uint8_t id, const Bytes& content) {
    bytes.push_back(id);
    putSized(bytes, content);
  };
  section(1, {2, 0x60, 3, 0x7f, 0x7f, 0x7f, 1, 0x7f, 0x60, 1, 0x7f, 0});  // the two types of function
  section(2, imports);
  section(3, {1, 0});  // one function, of the first type
  section(7, exports);
  section(10, bodies);
  return bytes;
}

}  // namespace hdlab::formula
