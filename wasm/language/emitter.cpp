// Writes a tape as a kernel. Each pass becomes one loop, in which only what a later pass reads is stored.
// Every other instruction is a call of the tape's own kernel for it.
#include <cstddef>
#include <string>

#include "language/arithmetic.hpp"
#include "language/assembly.hpp"
#include "language/compiled_kernel.hpp"
#include "language/tape.hpp"
#include "math/recent.hpp"

namespace hdlab::formula {
namespace {

constexpr std::size_t kMostNodes = 2000;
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
      : tape_(tape), order_(tape.order()), graph_(*order_.graph), width_(tape.width()) {}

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
    return code_;
  }

 private:
  using Terms = std::vector<Traced>;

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
    const bool isSameInAllLanes = graph_[id].op == Op::kConstant && graph_[id].terms == 1;
    const auto [place, isNew] = held_.try_emplace({id, isSameInAllLanes ? 0 : pack_});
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

  Terms scattered(const Node& node, Id a, Id base) {
    Terms sums(node.terms);
    for (int term = 0; term < node.terms; ++term) {
      if (base != kAbsent) sums[term] = termOf(base, term);
      if (node.op == Op::kScatter) sums[term] = code_.number(0);
    }
    for (int term = 0; term < std::ssize(*node.map); ++term) {
      Traced& sum = sums[(*node.map)[term]];
      sum = sum.code == nullptr ? termOf(a, term) : sum + termOf(a, term);
    }
    for (Traced& sum : sums) sum = sum.code == nullptr ? code_.number(-0.0) : sum;
    return sums;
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
      terms.push_back(arithmetic(node.op, first, second, c == kAbsent ? first : termOf(c, term)));
    }
    return terms;
  }

  void gatherRequired(const Node& requirement, bool isHalf, Traced& all) {
    const bool isMask = requirement.op == Op::kRequire;
    for (Traced term : termsOf(graph_.resolved(requirement.a))) {
      if (isHalf) term = code_.firstsOf(term, term);
      if (!isMask) term = arithmetic(Op::kSubtract, term, term, term);
      all = all.code == nullptr ? term : isMask ? all & term : all | term;
    }
  }

  // One pack of each node. `isHalf` if its second number is padding.
  void writePack(std::span<const Id> pass, int passEnd, bool isHalf = false) {
    Traced holds;      // the masks
    Traced notFinite;  // NaN or 0
    Id live = kAbsent;
    for (const Id id : pass) {
      const Node node = graph_[id];
      if (isRequirement(node.op)) {
        live = node.b;
        gatherRequired(node, isHalf, node.op == Op::kRequire ? holds : notFinite);
        continue;
      }
      if (node.op == Op::kKeep && tape_.instructionOf(id) == nullptr) continue;
      const Terms& terms = held_[{id, pack_}] = computed(id);
      const bool isReadLater = order_.lastUse[id] >= passEnd;
      if (!order_.staysInRegisters && (node.op == Op::kKeep || isReadLater)) store(id, terms);
    }
    if (holds.code != nullptr) addUnmet(code_.apply(Simd::kAndNot, {termOf(live, 0), holds}));
    if (notFinite.code != nullptr) addUnmet(notFinite & termOf(live, 0));
  }

  void addUnmet(Traced bits) { code_.get((unmet_ | bits).local).set(unmet_.local); }

  void beginPass(std::span<const Id> pass, bool isFlat) {
    isFlat_ = isFlat;
    pointers_.clear();
    held_.clear();
    for (const Id id : pass) {
      const auto [a, b, c] = graph_.operandsOf(id);
      for (const Id used : {id, a, b, c}) {
        if (used == kAbsent || pointers_.contains(used)) continue;
        loadPlace(used, offsetof(Tape::Place, data)).set(pointers_[used] = code_.newWhole());
      }
    }
  }

  void writePass(std::span<const Id> pass, int passEnd) {
    const int terms = passOf(graph_, pass[0]);
    beginPass(pass, terms != kOverLanes);
    const int numbers = isFlat_ ? terms * width_ : std::max(width_, 2);
    const int atOnce = isFlat_ ? kWidePackSize : std::min(numbers, 4);
    const auto writePacks = [&](int count) {
      held_.clear();
      for (pack_ = 0; 2 * pack_ < count; ++pack_) writePack(pass, passEnd, 2 * pack_ + 1 == count);
    };
    code_.put(Code::kConstant, 0).set(at_).beginLoop();
    writePacks(atOnce);
    code_.get(at_).put(Code::kConstant, atOnce * kNumberBytes).put(Code::kAdd).put(Code::kTee, at_);
    code_.put(Code::kConstant, numbers / atOnce * atOnce * kNumberBytes).put(Code::kLess);
    code_.put(Code::kBranchIf, 0).put(Code::kEnd);
    writePacks(numbers % atOnce);
  }

  void writeCall(Id id) {
    const Op op = graph_[id].op;
    if (op == Op::kLoop) code_.beginLoop();
    if (op == Op::kLoop || tape_.instructionOf(id) == nullptr) return;
    loadPlace(id, offsetof(Tape::Place, instruction)).put(Code::kTee, at_);
    code_.get(at_).loadWhole(offsetof(Instruction, kernel)).callIndirect();
    if (op != Op::kRepeat) return;
    code_.get(at_)
        .loadWhole(offsetof(Instruction, flag))
        .loadWhole(0)
        .put(Code::kBranchIf, 0)
        .put(Code::kEnd);
  }

  void endTurn() {
    code_.get(done_)
        .put(Code::kConstant, 1)
        .put(Code::kAdd)
        .put(Code::kTee, done_)
        .get(kTurns)
        .put(Code::kLess);
    code_.get(unmet_.local).put(Simd::kAnyTrue).put(Code::kIsZero).put(Code::kAnd);
    code_.put(Code::kBranchIf, 0).put(Code::kEnd);
  }

  void beginTurn() {
    code_.beginLoop();
    code_.get(code_.number(0).local).set(unmet_.local);
  }

  void writeInPasses() {
    const std::span<const Id> nodes = order_.nodes;
    beginTurn();
    for (std::size_t from = 0, to = 0; from < nodes.size(); from = to) {
      const int pass = passOf(graph_, nodes[from]);
      for (to = from + 1; pass != kCalled && to < nodes.size() && passOf(graph_, nodes[to]) == pass;) ++to;
      pass == kCalled ? writeCall(nodes[from])
                      : writePass(nodes.subspan(from, to - from), static_cast<int>(to));
    }
    endTurn();
    code_.get(done_);
  }

  // A keep's place is that of its slot.
  void writeInRegisters() {
    const int packs = (lanesAtOnce() + 1) / 2;
    std::vector<Id> keeps;
    std::ranges::copy_if(order_.nodes, std::back_inserter(keeps),
                         [&](Id id) { return graph_[id].op == Op::kKeep; });
    beginPass(order_.nodes, false);
    code_.get(kLaneOffset).set(at_);
    for (pack_ = 0; pack_ < packs; ++pack_) {
      for (const Id id : order_.fixed) {
        if (pointers_.contains(id)) termsOf(id);
      }
    }
    beginTurn();
    for (pack_ = 0; pack_ < packs; ++pack_) {
      writePack(order_.nodes, 0);
      // Through the stack, so that they all act at once.
      std::vector<int> targets;
      for (const Id keep : keeps) {
        Terms& slot = held_[{graph_[keep].detail, pack_}];
        while (std::ssize(slot) < graph_[keep].terms) slot.push_back(code_.newPack());
        for (const Traced term : termsOf(keep)) code_.get(term.local);
        for (const Traced term : slot) targets.push_back(term.local);
      }
      for (; !targets.empty(); targets.pop_back()) code_.set(targets.back());
    }
    endTurn();
    for (pack_ = 0; pack_ < packs; ++pack_) {
      for (const Id keep : keeps) store(keep, termsOf(graph_[keep].detail));
    }
    code_.get(done_);
  }

  const Tape& tape_;
  const Order& order_;
  const Graph& graph_;
  int width_;
  Assembly code_;
  int at_ = code_.newWhole();  // the loop's place, in bytes
  int done_ = code_.newWhole();
  Traced unmet_ = code_.newPack();

  // Of the pass that is being written.
  bool isFlat_ = false;
  int pack_ = 0;
  std::map<Id, int> pointers_;
  std::map<std::pair<Id, int>, Terms> held_;  // by node and pack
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
