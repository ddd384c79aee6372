#pragma once

#include <memory>

#include "language/instruction.hpp"
#include "language/order.hpp"

namespace hdlab::formula {

// What the tapes of one graph work on, for one block of runs.
struct Workspace {
  Workspace(const Graph& graph, int width, std::vector<Lanes> parameters);

  // A slot's storage, which starts as zeros.
  Block& slot(int number);

  int width;
  std::vector<Lanes> parameters;
  // Makes the routine of a kCall.
  std::function<std::unique_ptr<Routine>(int detail)> routineOf = {};

 private:
  const Graph& graph_;
  std::vector<Block> slots_;
};

// How far a tape went before a requirement was not met.
struct Progress {
  int calmTurns;
  bool mayNotBeFinite;
};

// An order laid out for one block: a list of instructions, and the storage that they share. Once the tapes of
// an order have done enough work, it is compiled to a kernel, which gives the same bits.
class Tape {
 public:
  // Both must outlive it. It runs what is fixed.
  Tape(const Order& order, Workspace& workspace);
  Tape(const Tape&) = delete;

  // Announces so many turns. It returns how many lanes each call of `run` will then take at once.
  int prepare(int turns);
  // Runs up to `turns` turns on the lanes from `firstLane`, and stops after one in which a requirement is not
  // met.
  Progress run(int turns, int firstLane);
  void runOnce();

  // Calls visit(instruction) before and after each instruction of a turn, the fixed ones too. The graph has
  // no loop.
  void trace(const std::function<void(const Instruction&, bool isAfter)>& visit);
  // Has the routines pass over so many turns.
  void skip(int turns);

  // A result's numbers.
  const double* operator[](Id id) const { return places_[order_.graph->resolved(id)].data; }
  // Null for a node that needs none.
  const Instruction* instructionOf(Id id) const { return places_[id].instruction; }
  // Whether it is written straight to the slot that keeps it.
  bool liesInSlot(Id id) const { return places_[id].isInSlot; }
  // The fixed nodes of a few terms that are the same in all lanes. A kernel holds each of them once.
  std::vector<Id> uniformNodes() const;
  const Order& order() const { return order_; }
  int width() const { return workspace_.width; }

 private:
  // A kernel finds its numbers and instructions through this table, so it serves any tape of its order.
  friend class Emitter;
  struct Place {
    const double* data = nullptr;
    const Instruction* instruction = nullptr;
    Block* block = nullptr;  // if the numbers are all of one
    Block* held = nullptr;   // the block that they lie in, if it can be used again
    bool isInSlot = false;
  };

  Operand operandOf(Id id);
  Block* allocate(int terms, bool isFixed);
  void hold(Id id, Block* block);
  void release(int place);
  void lay(Id id, int place);
  void connect(Instruction& instruction, int place);
  void connectResult(Instruction& instruction, int place);
  bool layAsView(Id id);
  Block* slotTaking(Id id, int place);
  void borrowResults();
  bool isExpendable(Id operand, Id reader, int place) const;
  double* twinOf(Id id, int place);

  const Order& order_;
  Workspace& workspace_;
  std::vector<Place> places_;
  std::vector<Instruction> instructions_;  // the fixed ones first
  std::size_t fixedEnd_ = 0;
  std::vector<std::unique_ptr<Block>> storage_;
  std::vector<std::pair<Block*, int>> inUse_;  // each with the place of its last reader
  std::vector<Block*> spare_;
  std::vector<std::unique_ptr<Power>> powers_;
  std::vector<std::unique_ptr<Routine>> routines_;
  int notZero_ = 0;
  int notFinite_ = 0;
  int repeats_ = 0;
  std::shared_ptr<const CompiledKernel> kernel_;
};

}  // namespace hdlab::formula
