// Writes a tape as a kernel. Each pass becomes one loop, in which only what a later pass reads is stored.
// Every other instruction is a call of the tape's own kernel for it.
#include <cstddef>
#include <set>
#include <string>
#include <utility>

#include "language/arithmetic.hpp"
#include "language/assembly.hpp"
#include "language/compiled_kernel.hpp"
#include "language/tape.hpp"
#include "math/recent.hpp"

namespace hdlab::formula {
namespace {

constexpr std::size_t kMostNodes = 2000;
constexpr double kMostTermsUnrolled = 200;
constexpr int kMostLocals = 40'000;
constexpr double kMostKernelsKept = 64;
constexpr int kNumberBytes = sizeof(double);
constexpr int kPackBytes = sizeof(Pack);

// The function's arguments.
constexpr int kPlaces = 0;
constexpr int kLaneOffset = 1;
constexpr int kTurns = 2;

}  // namespace

class Emitter {
 public:
  explicit Emitter(const Tape& tape)
      : tape_(tape),
        order_(tape.order()),
        graph_(*order_.graph),
        width_(tape.width()),
        uniform_(tape.uniformNodes()) {}

  // One pack alone is bound by latency, and many run out of registers.
  int packsAtOnce() const {
    return std::clamp(kFewTerms / order_.mostTerms, 1, std::min(4, (width_ + 1) / 2));
  }
  int lanesAtOnce() const {
    return order_.staysInRegisters
               ? std::min(width_, 2 * static_cast<int>(std::bit_floor(0U + packsAtOnce())))
               : width_;
  }

  const Assembly& write() {
    order_.staysInRegisters ? writeInRegisters() : writeInPasses();
    code_.get(done_)
        .get(done_)
        .put(Code::kAdd)
        .get(notFinite_.bits.local)
        .put(Simd::kAnyTrue)
        .put(Code::kAdd);
    return code_;
  }

 private:
  using Terms = std::vector<Traced>;

  // A pack that has a bit set once a requirement is not met.
  struct Unmet {
    Traced bits;
    bool isBlank = false;  // so the next bits can replace it

    void add(Traced more) {
      bits.code->get((std::exchange(isBlank, false) ? more : bits | more).local).set(bits.local);
    }
  };

  Assembly& loadPlace(Id id, std::size_t member) {
    return code_.get(kPlaces).loadWhole(static_cast<int>(id * sizeof(Tape::Place) + member));
  }

  // Leaves the address of the node's numbers at the loop's present place.
  Assembly& address(Id id) {
    code_.get(pointers_.at(id)).get(at_);
    if (isFlat_ && graph_[id].terms == 1)
      code_.put(Code::kConstant, width_ * kNumberBytes - 1).put(Code::kAnd);
    return code_.put(Code::kAdd);
  }

  int offsetOf(Id id, int term) const {
    if (!isFlat_) return term * width_ * kNumberBytes + pack_ * kPackBytes;
    return graph_[id].terms == 1 ? pack_ * kPackBytes % std::max(width_ * kNumberBytes, kPackBytes)
                                 : pack_ * kPackBytes;
  }

  int termsHeld(Id id) const { return isFlat_ ? 1 : graph_[id].terms; }

  // In a block of one lane, each term fills a pack.
  const Terms& termsOf(Id id) {
    if (shared_.contains(id)) return shared_.at(id);
    const auto [place, isNew] = held_.try_emplace({id, pack_});
    for (int term = 0; isNew && term < termsHeld(id); ++term) {
      const Simd load = width_ == 1 && !isFlat_ ? Simd::kLoadSplat : Simd::kLoad;
      place->second.push_back(address(id).access(load, offsetOf(id, term)).taken());
    }
    return place->second;
  }

  Traced termOf(Id id, int term) { return termsOf(id)[graph_[id].terms == 1 ? 0 : term]; }

  void store(Id id, const Terms& terms) {
    const bool pairs = width_ == 1 && !isFlat_;
    for (int term = 0; term < std::ssize(terms); term += pairs ? 2 : 1) {
      const Traced pack =
          pairs && term + 1 < std::ssize(terms) ? code_.firstsOf(terms[term], terms[term + 1]) : terms[term];
      address(id).get(pack.local).access(Simd::kStore, offsetOf(id, term));
    }
  }

  // In the order of sumCoordinates.
  static Traced folded(Op op, Terms terms) {
    for (std::size_t left = terms.size(); left > 1; left = (left + 1) / 2) {
      for (std::size_t at = 0; at < left / 2; ++at) {
        const Traced upper = terms[(left + 1) / 2 + at];
        terms[at] = op == Op::kSum ? terms[at] + upper : choose(terms[at] < upper, upper, terms[at]);
      }
    }
    return terms[0];
  }

  // Adding to -0 changes no number, so it is not written.
  Terms scattered(const Node& node, Id a, Id base) {
    Terms sums(node.terms, node.op == Op::kScatter ? code_.number(0) : minusZero_);
    for (int term = 0; base != kAbsent && term < node.terms; ++term) sums[term] = termOf(base, term);
    for (int term = 0; term < std::ssize(*node.map); ++term) {
      Traced& sum = sums[(*node.map)[term]];
      sum = sum.local == minusZero_.local ? termOf(a, term) : sum + termOf(a, term);
    }
    return sums;
  }

  bool isOne(Id id, int term) const {
    return !isFlat_ && graph_[id].op == Op::kConstant && graph_[id].terms > 1 &&
           (*graph_[id].table)[term] == 1;
  }

  Terms computed(Id id) {
    const Node node = graph_[id];
    const auto [a, b, c] = graph_.operandsOf(id);
    if (node.op == Op::kSum || node.op == Op::kLargest) return {folded(node.op, termsOf(a))};
    if (node.op == Op::kScatter || node.op == Op::kAddAt) return scattered(node, a, b);
    Terms terms;
    for (int term = 0; term < termsHeld(id); ++term) {
      const Traced first = termOf(a, isGather(node.op) ? (*node.map)[term] : term);
      const Traced second = b == kAbsent ? first : termOf(b, term);
      const Traced third = c == kAbsent ? first : termOf(c, term);
      const bool multiplies = node.op == Op::kMultiply;
      terms.push_back(multiplies && isOne(a, term)   ? second
                      : multiplies && isOne(b, term) ? first
                                                     : arithmetic(node.op, first, second, third));
    }
    return terms;
  }

  // One pack of each node. `isHalf` if its second number is padding.
  void writePack(std::span<const Id> pass, int passEnd, bool isHalf = false) {
    // What must be finite is added up. A sum that overflows only costs the caller a look.
    Traced total;
    Id live = kAbsent;
    for (const Id id : pass) {
      const Node node = graph_[id];
      if (node.op == Op::kRequireZero) {
        notZero_.add(termOf(graph_.resolved(node.a), 0));
      } else if (node.op == Op::kRequireFinite) {
        live = node.b;
        for (const Traced term : termsOf(graph_.resolved(node.a)))
          total = total.code == nullptr ? term : total + term;
      } else if (node.op != Op::kKeep || tape_.instructionOf(id) != nullptr) {
        const Terms& terms = held_[{id, pack_}] = computed(id);
        if (!order_.staysInRegisters && isStored(id, passEnd)) store(id, terms);
      }
    }
    if (live == kAbsent) return;
    if (isHalf) total = code_.firstsOf(total, total);
    notFinite_.add(arithmetic(Op::kSubtract, total, total, total) & termOf(live, 0));
  }

  bool isStored(Id id, int passEnd) const {
    if (graph_[id].op == Op::kKeep) return tape_.instructionOf(id) != nullptr;
    return order_.lastUse[id] >= passEnd || tape_.liesInSlot(id);
  }

  // Fetches the addresses of what the pass reads from elsewhere or stores, and the numbers that all lanes
  // share.
  void beginPass(std::span<const Id> pass, int passEnd, bool isFlat) {
    isFlat_ = isFlat;
    pointers_.clear();
    held_.clear();
    shared_.clear();
    const auto fetch = [&](Id id) {
      if (!pointers_.contains(id))
        loadPlace(id, offsetof(Tape::Place, data)).set(pointers_[id] = code_.newWhole());
    };
    const std::set<Id> own(pass.begin(), pass.end());
    for (const Id id : pass) {
      if (isStored(id, passEnd)) fetch(id);
      for (const Id operand : graph_.operandsOf(id)) {
        if (operand != kAbsent && !own.contains(operand)) fetch(operand);
      }
    }
    code_.put(Code::kConstant, 0).set(at_);
    pack_ = 0;
    for (const Id id : uniform_) {
      if (pointers_.contains(id) && (!isFlat || graph_[id].terms == 1)) shared_.emplace(id, termsOf(id));
    }
  }

  void writePass(std::span<const Id> pass, int passEnd) {
    if (std::ranges::none_of(pass, [&](Id id) { return tape_.instructionOf(id) != nullptr; })) return;
    const int terms = passOf(graph_, pass[0]);
    beginPass(pass, passEnd, terms != kOverLanes);
    const int numbers = isFlat_ ? terms * width_ : std::max(width_, 2);
    const int atOnce = isFlat_ ? kWidePackSize : std::min(numbers, 4);
    const auto writePacks = [&](int count) {
      held_.clear();
      for (pack_ = 0; 2 * pack_ < count; ++pack_) writePack(pass, passEnd, 2 * pack_ + 1 == count);
    };
    if (numbers <= atOnce) return writePacks(numbers);
    code_.begin(Code::kLoop);
    writePacks(atOnce);
    code_.get(at_).put(Code::kConstant, atOnce * kNumberBytes).put(Code::kAdd).put(Code::kTee, at_);
    code_.put(Code::kConstant, numbers / atOnce * atOnce * kNumberBytes).put(Code::kLess);
    code_.put(Code::kBranchIf, 0).put(Code::kEnd);
    writePacks(numbers % atOnce);
  }

  void writeCall(Id id) {
    const Op op = graph_[id].op;
    if (op == Op::kLoop) code_.begin(Code::kLoop);
    if (op == Op::kLoop || tape_.instructionOf(id) == nullptr) return;
    loadPlace(id, offsetof(Tape::Place, instruction)).put(Code::kTee, at_);
    code_.call(reinterpret_cast<std::uintptr_t>(tape_.instructionOf(id)->kernel));
    if (op != Op::kRepeat) return;
    code_.get(at_)
        .loadWhole(offsetof(Instruction, flag))
        .loadWhole(0)
        .put(Code::kBranchIf, 0)
        .put(Code::kEnd);
  }

  // The loop holds `copies` turns, since each way round it costs some moves between registers.
  void writeTurns(int copies, const std::function<void()>& writeTurn) {
    code_.begin(Code::kBlock).begin(Code::kLoop);
    for (int copy = 0; copy < copies; ++copy) {
      writeTurn();
      code_.get((notFinite_.isBlank ? notZero_.bits : notZero_.bits | notFinite_.bits).local)
          .put(Simd::kAnyTrue)
          .put(Code::kBranchIf, 1);
      code_.get(done_).put(Code::kConstant, 1).put(Code::kAdd).put(Code::kTee, done_);
      code_.get(kTurns).put(Code::kEqual).put(Code::kBranchIf, 1);
    }
    code_.put(Code::kBranch, 0).put(Code::kEnd).put(Code::kEnd);
  }

  void writeInPasses() {
    const std::span<const Id> nodes = order_.nodes;
    writeTurns(1, [&] {
      for (std::size_t from = 0, to = 0; from < nodes.size(); from = to) {
        const int pass = passOf(graph_, nodes[from]);
        for (to = from + 1; pass != kCalled && to < nodes.size() && passOf(graph_, nodes[to]) == pass;) ++to;
        pass == kCalled ? writeCall(nodes[from])
                        : writePass(nodes.subspan(from, to - from), static_cast<int>(to));
      }
    });
  }

  // Through the stack, so that they all act at once.
  void carryOver(std::span<const Id> keeps) {
    std::vector<int> targets;
    for (const Id keep : keeps) {
      Terms& slot = held_[{graph_[keep].detail, pack_}];
      while (std::ssize(slot) < graph_[keep].terms) slot.push_back(code_.newPack());
      for (const Traced term : termsOf(keep)) code_.get(term.local);
      for (const Traced term : slot) targets.push_back(term.local);
    }
    for (; !targets.empty(); targets.pop_back()) code_.set(targets.back());
  }

  // A keep's place is that of its slot.
  void writeInRegisters() {
    const int packs = (lanesAtOnce() + 1) / 2;
    std::vector<Id> keeps;
    std::ranges::copy_if(order_.nodes, std::back_inserter(keeps),
                         [&](Id id) { return graph_[id].op == Op::kKeep; });
    beginPass(order_.nodes, Order::kForEver, false);
    code_.get(kLaneOffset).set(at_);
    for (pack_ = 0; pack_ < packs; ++pack_) {
      for (const Id id : order_.fixed) {
        if (pointers_.contains(id)) termsOf(id);
      }
    }
    writeTurns(order_.terms * packs <= kMostTermsUnrolled ? 2 : 1, [&] {
      notZero_.isBlank = notFinite_.isBlank = true;
      for (pack_ = 0; pack_ < packs; ++pack_) {
        writePack(order_.nodes, 0);
        carryOver(keeps);
      }
    });
    for (pack_ = 0; pack_ < packs; ++pack_) {
      for (const Id keep : keeps) store(keep, termsOf(graph_[keep].detail));
    }
  }

  const Tape& tape_;
  const Order& order_;
  const Graph& graph_;
  int width_;
  std::vector<Id> uniform_;
  Assembly code_;
  int at_ = code_.newWhole();  // the loop's place, in bytes
  int done_ = code_.newWhole();
  Traced minusZero_ = code_.number(-0.0);
  Unmet notZero_{code_.newPack()};
  Unmet notFinite_{code_.newPack()};

  // Of the pass that is being written.
  bool isFlat_ = false;
  int pack_ = 0;
  std::map<Id, int> pointers_;
  std::map<std::pair<Id, int>, Terms> held_;  // by node and pack
  std::map<Id, Terms> shared_;                // by all packs
};

KernelHost& kernelHost() {
  static KernelHost host;
  return host;
}

std::shared_ptr<const CompiledKernel> compileKernel(const Tape& tape) {
  if (kernelHost().install == nullptr || tape.order().nodes.size() > kMostNodes) return nullptr;
  Emitter emitter(tape);
  const Assembly& code = emitter.write();
  if (code.localCount() > kMostLocals) return nullptr;
  const Bytes module = code.module();
  const std::string key(module.begin(), module.end());
  static Recent<CompiledKernel> kept;
  if (auto known = kept.find(key)) return known;
  const KernelFunction function = kernelHost().install(module);
  if (function == nullptr) return nullptr;
  auto kernel = std::make_shared<CompiledKernel>(function, emitter.lanesAtOnce());
  kept.add(key, kernel);
  kept.trim(kMostKernelsKept);
  return kernel;
}

}  // namespace hdlab::formula
