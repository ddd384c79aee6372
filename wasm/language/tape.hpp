#pragma once

#include <memory>
#include <string>

#include "language/instruction.hpp"
#include "language/program.hpp"
#include "math/function.hpp"

namespace hdlab::formula {

// A program laid out for one shape of block: a list of instructions, and the storage that they share.
class Tape final : public Function {
 public:
  // `parameters` are in the formula's order.
  Tape(Program program, Shape shape, std::span<const Lanes> parameters);

  void evaluate(const Block& at, Block& gradient, Lanes* value) override;

  // A fault of the domain, such as "takes the logarithm of a negative number"; else as describeOverflow.
  std::string whyNotFinite(const Block& at, int lane);

  const Program& program() const { return program_; }

 private:
  friend class Assembler;

  // Numbers [offset, offset + size) of the gradient, or the coordinates in `map`, get scale · factor.
  struct Deposit {
    Operand scale;
    Operand factor;
    int offset;
    int size;
    bool adds;  // to what is there
    const int* map;
  };

  struct LoneCoordinate {
    double* to;
    int index;
  };

  static void run(const Instruction* from, const Instruction* to);
  std::string whyUndefined(const Block& at, int lane);
  std::string whatOverflows(const Block& at, int lane);
  void takeIn(const Block& at);
  void deposit(const Deposit& share, double* gradient) const;

  Program program_;
  Shape shape_;
  std::vector<std::unique_ptr<Block>> storage_;
  std::vector<std::unique_ptr<Power>> powers_;

  double* input_ = nullptr;           // a padded copy of the point, if any instruction reads it
  std::vector<LoneCoordinate> lone_;  // in a block of one lane, each is copied to fill a pack
  // What does not vary, which runs once; then what the gradient needs; then what the value alone does.
  std::vector<Instruction> instructions_;
  int fixedEnd_ = 0;
  int gradientEnd_ = 0;
  std::vector<Deposit> deposits_;
  const double* value_ = nullptr;
};

}  // namespace hdlab::formula
