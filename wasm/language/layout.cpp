// Gives each node of a tape its storage and its instruction. Storage is used again after its last reader, and
// a run of consecutive terms is read in place.
#include "language/tape.hpp"

namespace hdlab::formula {
namespace {

bool readsTable(Op op) { return op == Op::kTimes || op == Op::kTransposedTimes || op == Op::kPick; }

bool isFold(Op op) { return op == Op::kSum || op == Op::kLargest; }
bool hasTwin(Op op) { return op == Op::kSin || op == Op::kCos; }

bool hasFixedExponent(const Graph& graph, Id id) {
  const Id exponent = graph.operandsOf(id)[1];
  return (graph[id].op == Op::kPower || graph[id].op == Op::kSignedPower) && !graph[exponent].varies &&
         graph[exponent].terms == 1;
}

// The operand of which the node changes only a part, if there is one.
Id baseOf(const Graph& graph, Id id) {
  const Op op = graph[id].op;
  if (op != Op::kAddAt && op != Op::kPut) return kAbsent;
  const Id base = graph.operandsOf(id)[op == Op::kAddAt ? 1 : 2];
  return base != kAbsent && graph[base].terms == graph[id].terms ? base : kAbsent;
}

void describeOperands(Instruction& instruction, const Graph& graph) {
  const Node node = graph[instruction.node];
  const auto [a, b, c] = graph.operandsOf(instruction.node);
  instruction.operandTerms = {a == kAbsent ? 0 : graph[a].terms, b == kAbsent ? 0 : graph[b].terms};
  for (Operand& operand : instruction.in) {
    if (operand.data == nullptr && (isTermByTerm(node.op) || node.op == Op::kKeep))
      operand = instruction.in[0];
  }
  if (node.map == nullptr) return;
  instruction.map = node.map->data();
  instruction.isRun = isConsecutive(*node.map);
  instruction.shape.dimension = static_cast<int>(node.map->size());
}

}  // namespace

Workspace::Workspace(const Graph& graph, int lanes, std::vector<Lanes> values)
    : width(lanes), parameters(std::move(values)), graph_(graph), slots_(graph.slotTerms.size()) {}

Block& Workspace::slot(int number) {
  Block& block = slots_[number];
  if (block.size() == 0) block = Block::Zero(paddedSize({width, graph_.slotTerms[number]}));
  return block;
}

Tape::Tape(const Order& order, Workspace& workspace)
    : order_(order), workspace_(workspace), places_(order.graph->size()) {
  instructions_.reserve(order.fixed.size() + order.nodes.size());
  // Each runs at once, as a later exponent may be among the results.
  for (const Id id : order.fixed) {
    lay(id, -1);
    for (; fixedEnd_ < instructions_.size(); ++fixedEnd_)
      instructions_[fixedEnd_].kernel(instructions_[fixedEnd_]);
  }
  for (int place = 0; place < std::ssize(order.nodes); ++place) {
    lay(order.nodes[place], place);
    release(place);
  }
}

Block* Tape::allocate(int terms, bool isFixed) {
  const int size = paddedSize({width(), terms});
  const auto spare =
      std::find_if(spare_.rbegin(), spare_.rend(), [&](const Block* b) { return b->size() == size; });
  if (isFixed || spare == spare_.rend())
    return storage_.emplace_back(std::make_unique<Block>(Block::Zero(size))).get();
  Block* block = *spare;
  spare_.erase(std::next(spare).base());
  return block;
}

// The block stays in use for as long as the node is read.
void Tape::hold(Id id, Block* block) {
  places_[id].held = block;
  const auto known = std::ranges::find(inUse_, block, &std::pair<Block*, int>::first);
  if (known == inUse_.end()) {
    inUse_.emplace_back(block, order_.lastUse[id]);
  } else {
    known->second = std::max(known->second, order_.lastUse[id]);
  }
}

void Tape::release(int place) {
  std::erase_if(inUse_, [&](const auto& use) {
    if (use.second <= place) spare_.push_back(use.first);
    return use.second <= place;
  });
}

// A constant is spread over the lanes only if some instruction needs it so.
Operand Tape::operandOf(Id id) {
  if (id == kAbsent) return {};
  const Node node = (*order_.graph)[id];
  Place& own = places_[id];
  if (own.data == nullptr) {
    Block& block = *(own.block = allocate(node.terms, true));
    for (int at = 0; at < block.size(); ++at)
      block[at] = (*node.table)[std::min(at / width(), node.terms - 1)];
    own.data = block.data();
  }
  return {own.data, node.terms == 1 ? paddedSize({width(), 1}) - 1 : -1};
}

// Whether the reader may overwrite the operand's block.
bool Tape::isExpendable(Id operand, Id reader, int place) const {
  const Place& source = places_[operand];
  if (place < 0 || source.block == nullptr || source.held != source.block) return false;
  const auto use = std::ranges::find(inUse_, source.block, &std::pair<Block*, int>::first);
  const auto shares = [&](Id other) { return other != kAbsent && places_[other].held == source.block; };
  return use != inUse_.end() && use->second == place &&
         std::ranges::count_if(order_.graph->operandsOf(reader), shares) == 1;
}

bool Tape::layAsView(Id id) {
  const Node node = (*order_.graph)[id];
  const Id source = order_.graph->resolved(node.a);
  const bool isWritten =
      isGather(node.op) && (*order_.graph)[source].op == Op::kSlot && order_.isKept[source] != 0;
  if (!isGather(node.op) || node.terms * width() == 1 || isWritten || !isConsecutive(*node.map)) return false;
  // A kernel stores a lone run's few terms in whole packs.
  if (width() == 1 && passOf(*order_.graph, id) != kCalled) return false;
  const int offset = node.map->front() * width();
  const int room = paddedSize({width(), (*order_.graph)[source].terms});
  if (offset + (node.terms * width() + 1) / 2 * 2 > room) return false;
  places_[id].data = operandOf(source).data + offset;
  if (node.terms == (*order_.graph)[source].terms) places_[id].block = places_[source].block;
  if (places_[source].held != nullptr) hold(id, places_[source].held);
  return true;
}

// The storage of the cosine that comes with a sine, or of the sine with a cosine.
double* Tape::twinOf(Id id, int place) {
  const Graph& graph = *order_.graph;
  const Node node = graph[id];
  Block* block = allocate(node.terms, place < 0);
  for (int later = place + 1; place >= 0 && later < std::ssize(order_.nodes); ++later) {
    const Id other = order_.nodes[later];
    if (graph[other].op == Op::kLoop || graph[other].op == Op::kRepeat) break;
    if (graph[other].op != (node.op == Op::kSin ? Op::kCos : Op::kSin) || graph[other].a != node.a) continue;
    places_[other] = {.data = block->data(), .block = block};
    hold(other, block);
    return block->data();
  }
  if (place >= 0) inUse_.emplace_back(block, place);
  return block->data();
}

// The slot that a node is kept in, if it can be written at once because nothing reads it any more. Arithmetic
// may itself read it, as it goes number by number.
Block* Tape::slotTaking(Id id, int place) {
  const Graph& graph = *order_.graph;
  if (place < 0 || order_.staysInRegisters || order_.hasLoop || order_.isKept[id] == 0) return nullptr;
  const auto later = std::span(order_.nodes).subspan(place);
  const auto keep = std::ranges::find_if(later, [&](Id other) {
    return graph[other].op == Op::kKeep && graph.operandsOf(other)[0] == id &&
           graph[other].terms == graph[id].terms;
  });
  if (keep == later.end()) return nullptr;
  const Id slot = graph[*keep].detail;
  if (std::any_of(later.begin() + (isArithmetic(graph[id].op) ? 1 : 0), keep,
                  [&](Id other) { return std::ranges::count(graph.operandsOf(other), slot) > 0; }))
    return nullptr;
  Block* block = &workspace_.slot(graph[slot].detail);
  places_[*keep].data = block->data();
  places_[id].isInSlot = true;
  return block;
}

void Tape::lay(Id id, int place) {
  const Graph& graph = *order_.graph;
  const Node node = graph[id];
  Place& own = places_[id];
  if (own.data != nullptr || layAsView(id)) return;
  switch (node.op) {
    case Op::kConstant:
      if (node.terms == 1 || order_.isResult[id] != 0) operandOf(id);
      return;
    case Op::kSlot: own.block = &workspace_.slot(node.detail); break;
    case Op::kParameter: own.block = &workspace_.parameters[node.detail]; break;
    case Op::kSecond:
      own.block = &(places_[node.a].instruction->routine->second = Shape{width(), 1}.lanes());
      break;
    case Op::kLoop: own.instruction = instructions_.data() + instructions_.size(); return;
    default: {
      Instruction& instruction = instructions_.emplace_back(Instruction{.kernel = kernelOf(node.op),
                                                                        .size = node.terms * width(),
                                                                        .shape = {width(), node.terms},
                                                                        .detail = node.detail,
                                                                        .node = id});
      own.instruction = &instruction;
      connect(instruction, place);
    }
  }
  if (own.block != nullptr) own.data = own.block->data();
}

void Tape::connect(Instruction& instruction, int place) {
  const Graph& graph = *order_.graph;
  const Id id = instruction.node;
  const Node node = graph[id];
  const auto [a, b, c] = graph.operandsOf(id);
  Place& own = places_[id];
  auto& in = instruction.in;
  instruction.isShared = readsTable(node.op) && graph[a].op == Op::kConstant;
  in = {instruction.isShared ? Operand{graph[a].table->data()} : operandOf(a), operandOf(b), operandOf(c)};
  describeOperands(instruction, graph);
  if (node.op == Op::kKeep) {
    own.block = &workspace_.slot(graph[node.detail].detail);
    instruction.out = own.block->data();
    return;
  }
  if (isRequirement(node.op)) {
    instruction.flag = node.op == Op::kRequireZero ? &notZero_ : &notFinite_;
    return;
  }
  if (isEffect(node.op)) {
    instruction.flag = &repeats_;
    instruction.detail = static_cast<int>(places_[node.detail].instruction - instructions_.data());
    return;
  }

  connectResult(instruction, place);
}

void Tape::connectResult(Instruction& instruction, int place) {
  const Graph& graph = *order_.graph;
  const Id id = instruction.node;
  const Node node = graph[id];
  const Id a = graph.operandsOf(id)[0];
  Place& own = places_[id];
  const Id base = baseOf(graph, id);
  Block* const slot = slotTaking(id, place);
  const bool isInPlace = base != kAbsent && isExpendable(base, id, place);
  const bool folds = isFold(node.op);
  const bool isFixedPower = hasFixedExponent(graph, id);
  if (a != kAbsent && (!folds || isExpendable(a, id, place))) instruction.from = places_[a].block;
  if (instruction.from == nullptr && (folds || isFixedPower)) {
    instruction.from = allocate(graph[a].terms, place < 0);
    if (place >= 0) inUse_.emplace_back(instruction.from, place);
  }
  Block* const given = slot == nullptr && isInPlace ? places_[base].block : slot;
  instruction.to = own.block = given != nullptr ? given : allocate(node.terms, place < 0);
  instruction.out = own.block->data();
  if (place >= 0 && slot == nullptr) hold(id, own.block);

  if (folds) instruction.shape.dimension = node.detail;
  if (hasTwin(node.op)) instruction.twin = twinOf(id, place);
  if (isFixedPower) {
    const Lanes exponent = Eigen::Map<const Lanes>(instruction.in[1].data, paddedSize({width(), 1}));
    instruction.kernel = fixedPowerKernelOf(node.op);
    instruction.power = powers_.emplace_back(std::make_unique<Power>(exponent)).get();
  }
  if (isRoutine(node.op)) {
    routines_.push_back(node.op == Op::kCall ? workspace_.routineOf(node.detail)
                                             : routineOf(instruction, node.op));
    instruction.routine = routines_.back().get();
  }
}

}  // namespace hdlab::formula
