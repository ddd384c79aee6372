// Lays a program out as a tape. Nodes that nothing reads are dropped, + - × are fused, a run of consecutive
// coordinates is read in place, and a node's storage is reused after its last reader.
#include <functional>
#include <utility>

#include "language/tape.hpp"

namespace hdlab::formula {
namespace {

bool isArithmetic(Op op) { return op <= Op::kMultiply; }

bool isCircular(Op op) { return op == Op::kSin || op == Op::kCos; }

bool isConsecutive(const Indices& map) {
  return std::adjacent_find(map.begin(), map.end(), [](int a, int b) { return b != a + 1; }) == map.end();
}

}  // namespace

class Assembler {
 public:
  Assembler(Tape& tape, std::span<const Lanes> parameters)
      : tape_(tape), graph_(tape.program_.graph), width_(tape.shape_.width), parameters_(parameters) {
    places_.resize(graph_.size());
    for (const Share& share : tape.program_.gradient) {
      read(share.slope.scale, kGradient);
      read(share.slope.factor, kGradient);
    }
    read(tape.program_.value, kValue);
    for (Id id = graph_.size() - 1; id >= 0; --id) plan(id);
    one_ = widened(tape.shape_.lanes(1));

    emitStage(kFixed);
    tape.fixedEnd_ = static_cast<int>(tape.instructions_.size());
    emitStage(kGradient);
    tape.gradientEnd_ = static_cast<int>(tape.instructions_.size());
    emitStage(kValue);
    tape.value_ = place(tape.program_.value).operand.data;
    emitDeposits();
  }

 private:
  enum Stage : std::uint8_t { kFixed, kGradient, kValue, kUnused };

  struct Place {
    Stage stage = kUnused;
    int readers = 0;  // those still to come
    Id lastPlanned = kAbsent;
    bool fused = false;  // into its only reader
    Operand operand;
    Block* block = nullptr;               // if it has one of its own
    Id sine = kAbsent, cosine = kAbsent;  // of this node, where they are read
  };

  Id resolved(Id id) const {
    while (graph_[id].op == Op::kWithSlope) id = graph_[id].b;
    return id;
  }
  Place& place(Id id) { return places_[resolved(id)]; }

  void read(Id id, Stage stage, Id reader = kAbsent) {
    Place& source = place(id);
    ++source.readers;
    source.lastPlanned = reader;
    source.stage = graph_[id].varies ? std::min(source.stage, stage) : kFixed;
  }

  void plan(Id id) {
    const Node node = graph_[id];
    Place& own = places_[id];
    if (own.stage == kUnused) return;
    if (own.readers == 1 && own.lastPlanned != kAbsent && isArithmetic(node.op)) {
      const Node reader = graph_[own.lastPlanned];
      own.fused = isArithmetic(reader.op) && !places_[own.lastPlanned].fused && reader.terms == node.terms &&
                  reader.varies == node.varies;
    }
    if (isCircular(node.op)) (node.op == Op::kSin ? place(node.a).sine : place(node.a).cosine) = id;
    for (const Id operand : {node.a, node.b}) {
      if (operand != kAbsent) read(operand, own.stage, id);
    }
  }

  int storedSize(int terms) const {
    const int unit = terms * width_ < kWidePackSize ? 2 : kWidePackSize;
    return (terms * width_ + unit - 1) / unit * unit;
  }
  Operand operandAt(const double* data, int terms) const {
    return {data, terms == 1 ? storedSize(1) - 1 : -1};
  }

  Block* allocate(int terms) {
    const auto spare = std::find_if(spare_.rbegin(), spare_.rend(),
                                    [&](const Block* block) { return block->size() == storedSize(terms); });
    if (spare == spare_.rend()) return fresh(storedSize(terms));
    Block* block = *spare;
    spare_.erase(std::next(spare).base());
    return block;
  }

  Block* fresh(int size) {
    return tape_.storage_.emplace_back(std::make_unique<Block>(Block::Zero(size))).get();
  }

  // Each lane's value, repeated to fill a wide pack.
  Operand widened(const Lanes& values) {
    const int size = std::max(width_, kWidePackSize);
    double* data = fresh(size)->data();
    for (int at = 0; at < size; ++at) data[at] = values[at % width_];
    return {data, size - 1};
  }

  void append(Instruction instruction) {
    const bool wide =
        std::all_of(instruction.in.begin(), instruction.in.end(), std::mem_fn(&Operand::fillsWidePacks));
    if (instruction.code != kFusedCodes && instruction.size >= kWidePackSize && wide) {
      instruction.kernel = wideKernelOf(std::exchange(instruction.code, kFusedCodes));
    }
    tape_.instructions_.push_back(instruction);
  }

  // The operand, for an instruction that is about to be emitted.
  Operand consume(Id id) {
    Place& source = place(id);
    if (--source.readers == 0 && source.stage != kFixed && source.block != nullptr)
      freed_.push_back(source.block);
    return source.operand;
  }

  // The same as a whole block: a copy, unless the node has its own that the instruction may treat so.
  Block* consumeAsBlock(Id id, int terms, bool overwrites) {
    const Place source = place(id);
    const Operand operand = consume(id);
    const bool expendable = source.readers == 1 && source.stage != kFixed;
    if (source.block != nullptr && (expendable || !overwrites)) return source.block;
    Block* copy = allocate(terms);
    freed_.push_back(copy);
    append({fusedCode(static_cast<int>(Op::kMultiply), kNotFused, kNotFused),
            {operand, one_, one_, one_},
            copy->data(),
            terms * width_});
    return copy;
  }

  double* input() {
    if (tape_.input_ == nullptr) tape_.input_ = fresh(tape_.shape_.size() + kWidePackSize)->data();
    return tape_.input_;
  }

  void emitStage(Stage stage) {
    for (Id id = 0; id < graph_.size(); ++id) {
      if (places_[id].stage != stage || places_[id].fused) continue;
      emit(id, graph_[id], places_[id]);
      // What is fixed must keep storage that nothing else has written to.
      if (stage != kFixed) spare_.insert(spare_.end(), freed_.begin(), freed_.end());
      freed_.clear();
    }
  }

  void emit(Id id, const Node& node, Place& own) {
    if (own.block != nullptr) {
      consume(node.a);  // its twin has computed it
      return;
    }
    const bool isLone = node.op == Op::kCoordinate && node.terms * width_ == 1;
    if (node.op == Op::kCoordinate && !isLone && isConsecutive(*node.map)) {
      own.operand = operandAt(input() + node.map->front() * width_, node.terms);
      return;
    }
    Block& block = *(own.block = isLone ? fresh(2) : allocate(node.terms));
    own.operand = operandAt(block.data(), node.terms);
    if (isLone) {
      tape_.lone_.push_back({block.data(), node.map->front()});
    } else if (node.op == Op::kParameter) {
      block = parameters_[node.detail];
    } else if (node.op == Op::kConstant) {
      for (int at = 0; at < block.size(); ++at)
        block[at] = (*node.table)[std::min(at / width_, node.terms - 1)];
    } else {
      Instruction instruction{
          .in = {one_, one_, one_, one_}, .out = block.data(), .size = node.terms * width_};
      instruction.to = &block;
      instruction.node = id;
      connect(instruction, node);
      append(instruction);
      if (own.stage == kFixed) runFixed();
    }
    if (own.stage == kFixed && node.terms == 1) own.operand = widened(block);
  }

  // At once, as a later exponent may be among the results.
  void runFixed() {
    const Instruction* first = tape_.instructions_.data();
    Tape::run(first + tape_.fixedEnd_, first + tape_.instructions_.size());
    tape_.fixedEnd_ = static_cast<int>(tape_.instructions_.size());
  }

  // The storage of the cosine that comes with a sine, or of the sine with a cosine.
  double* twinOf(const Node& node) {
    const Id id = node.op == Op::kSin ? place(node.a).cosine : place(node.a).sine;
    Block* block = allocate(node.terms);
    if (id == kAbsent || places_[id].block != nullptr || !node.varies)
      return freed_.emplace_back(block)->data();
    places_[id].block = block;
    places_[id].operand = operandAt(block->data(), node.terms);
    return block->data();
  }

  int fuse(Id id, Operand& first, Operand& second) {
    const bool fused = place(id).fused;
    const Node node = graph_[resolved(id)];
    first = consume(fused ? node.a : id);
    if (fused) second = consume(node.b);
    return fused ? static_cast<int>(node.op) : kNotFused;
  }

  void connect(Instruction& instruction, const Node& node) {
    auto& in = instruction.in;
    if (isArithmetic(node.op)) {
      const int left = fuse(node.a, in[0], in[1]);
      instruction.code = fusedCode(static_cast<int>(node.op), left, fuse(node.b, in[2], in[3]));
      return;
    }
    instruction.kernel = kernelOf(node.op == Op::kCoordinate ? Op::kGather : node.op);
    if (node.map != nullptr) {
      instruction.map = node.map->data();
      instruction.shape = {width_, static_cast<int>(node.map->size())};
    }
    const bool isPower = node.op == Op::kPower || node.op == Op::kSignedPower;
    if (node.op == Op::kCoordinate) {
      in[0].data = input();
    } else if (node.op == Op::kSum || node.op == Op::kLargest) {
      instruction.shape = {width_, node.detail};
      instruction.from = consumeAsBlock(node.a, node.detail, true);
    } else if (isPower && !graph_[node.b].varies && graph_[node.b].terms == 1) {
      in = {place(node.a).operand, place(node.b).operand};
      instruction.kernel = fixedPowerKernelOf(node.op);
      instruction.power = tape_.powers_.emplace_back(std::make_unique<Power>(*place(node.b).block)).get();
      instruction.from = consumeAsBlock(node.a, node.terms, false);
    } else {
      if (isCircular(node.op)) instruction.twin = twinOf(node);
      in[0] = consume(node.a);
      if (node.b != kAbsent) in[1] = consume(node.b);
    }
  }

  // In the order of their first coordinates, so that most shares can be written without clearing first.
  void emitDeposits() {
    const auto firstOf = [&](const Share& share) { return graph_[share.coordinates].map->front(); };
    std::vector<Share> shares;
    for (const Share& share : tape_.program_.gradient) {
      shares.insert(
          std::partition_point(shares.begin(), shares.end(),
                               [&](const Share& other) { return firstOf(other) <= firstOf(share); }),
          share);
    }
    const Operand zero = widened(tape_.shape_.lanes());
    int written = 0;
    const auto clearUpTo = [&](int end) {
      if (end > written) tape_.deposits_.push_back({zero, zero, written, end - written, false, nullptr});
      written = std::max(written, end);
    };
    for (const auto& [coordinates, slope] : shares) {
      const Indices& map = *graph_[coordinates].map;
      const int offset = map.front() * width_;
      const int size = static_cast<int>(map.size()) * width_;
      const bool consecutive = isConsecutive(map);
      const bool adds = !consecutive || offset != written;
      if (adds) clearUpTo(consecutive ? offset + size : tape_.shape_.size());
      if (!adds) written += size;
      tape_.deposits_.push_back({place(slope.scale).operand, place(slope.factor).operand, offset, size, adds,
                                 consecutive ? nullptr : map.data()});
    }
    clearUpTo(tape_.shape_.size());
  }

  Tape& tape_;
  const Graph& graph_;
  int width_;
  std::span<const Lanes> parameters_;
  std::vector<Place> places_;
  std::vector<Block*> spare_;
  std::vector<Block*> freed_;  // by the instruction being emitted
  Operand one_;
};

Tape::Tape(Program program, Shape shape, std::span<const Lanes> parameters)
    : program_(std::move(program)), shape_(shape) {
  const Assembler assembler(*this, parameters);
}

}  // namespace hdlab::formula
