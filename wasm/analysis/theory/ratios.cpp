// x and p are sampled on level sets of f_c and k, a factor of 1,000 apart. On log axes a ratio of powers is
// linear between the lines f_c = k, f_c = 1 and k = 1, so if it grows without bound it does so along one of
// them. Those three lines, to both ends, are the sequences examined. D4 pairs p with a second momentum q, and
// is greatest where q lags behind, so while x and p both move, q keeps to the square root of their level.
#include "analysis/theory/ratios.hpp"

#include <cmath>

#include "analysis/theory/conjugate.hpp"
#include "analysis/theory/level_set.hpp"
#include "analysis/theory/regularity.hpp"

namespace hdlab::theory {
namespace {

constexpr double kLevelFactor = 1e3;
constexpr int kMostFullyPaired = 100;

enum Line : std::uint8_t { kBothMove, kXMoves, kPMoves, kLineCount };

// The greatest ratio on one pair of level sets.
struct Peak {
  Witness witness;
  double energy = kNaN;    // H
  double distance = kNaN;  // ‖x - x*‖
};

using Peaks = std::array<Peak, kRatioCount>;
// From level 1 to one end.
using Sequence = std::vector<Peaks>;
// The three lines to the near end, then to the far end.
using Sequences = std::array<Sequence, 2 * kLineCount>;

class Sampler {
 public:
  Sampler(const Bowl& f, const Bowl& k) : f_(f), k_(k) {}

  // Each x meets each p, or in many dimensions those of its own and the next direction.
  Peaks peaksOf(const LevelSet& xs, const LevelSet& qs, const LevelSet& ps, bool climb) {
    const int count = static_cast<int>(xs.size());
    const int fewer = f_.dimension() <= kMostFullySampled ? 2 : 1;
    const int partners = f_.dimension() <= kMostFullyPaired ? count : fewer;
    Peaks peaks;
    const Sample* bestX = nullptr;
    const Sample* bestP = nullptr;
    for (int j = 0; j < count; ++j) {
      const Sample& p = ps[j];
      if (std::isnan(p.value)) continue;
      offer(peaks[kKineticSlope], dot(p.gradient, p.x) / p.value, nullptr, nullptr, p);
      offer(peaks[kKineticCurvature], curvatureAlong(k_, p, p.x) / p.value, nullptr, nullptr, p);
      for (int shift = 0; shift < partners; ++shift) {
        const Sample& q = qs[(j + shift) % count];
        const double monotone = dot(along(p.gradient, -1, q.gradient), along(p.x, -1, q.x));
        offer(peaks[kKineticGap], p.value / (q.value + monotone), &k_, &q, p);
        const Sample& x = xs[(j + shift) % count];
        if (std::isnan(x.value)) continue;
        const double energy = x.value + p.value;
        offer(peaks[kGradientProduct], std::abs(dot(x.gradient, p.gradient)) / energy, &f_, &x, p);
        offer(peaks[kCurvatureOfF], curvatureAlong(f_, x, p.gradient) / energy, &f_, &x, p);
        offer(peaks[kCurvatureOfK], curvatureAlong(k_, p, x.gradient) / energy, &f_, &x, p);
        if (!offer(peaks[kPairing], std::abs(dot(x.x, p.x)) / energy, &f_, &x, p)) continue;
        bestX = &x;
        bestP = &p;
      }
    }
    if (climb && bestX != nullptr)
      conjugateRatio_ = std::fmax(conjugateRatio_, climbConjugateRatio(f_, k_, bestX->x, bestP->x));
    return peaks;
  }

  // The greatest max(f_c*(p), f_c*(-p))/k(p) found.
  double conjugateRatio() const { return conjugateRatio_; }

 private:
  static bool offer(Peak& peak, double ratio, const Bowl* bowl, const Sample* x, const Sample& p) {
    if (!std::isfinite(ratio) || ratio <= peak.witness.ratio) return false;
    peak.witness.p = shortened(p.x);
    peak.witness.ratio = ratio;
    if (x == nullptr) return true;
    peak.witness.x = along(shortened(bowl->centre().x), 1, shortened(x->x));
    peak.energy = x->value + p.value;
    peak.distance = lengthOf(x->x);
    return true;
  }

  const Bowl& f_;
  const Bowl& k_;
  double conjugateRatio_ = kNaN;
};

LevelSet unitLevel(const Bowl& bowl, const std::vector<Point>& directions) {
  LevelSet points;
  for (const Point& u : directions) {
    points.push_back(bowl.at(u));
    // Outside the domain: the search for the level goes inwards, as from an overflow.
    if (std::isnan(points.back().value)) points.back().value = kInfinity;
  }
  return moveToLevel(bowl, std::move(points), 1);
}

// A sequence's witnesses as far as they go, each ratio divided by α(3H) = scale (1 + 3H)^-decay.
std::vector<Witness> witnessesOf(const Sequence& sequence, int ratio, double scale = 1, double decay = 0) {
  std::vector<Witness> witnesses;
  for (const Peaks& peaks : sequence) {
    const Peak& peak = peaks[ratio];
    if (std::isnan(peak.witness.ratio)) break;
    witnesses.push_back(peak.witness);
    witnesses.back().ratio *= (decay > 0 ? expOf(decay * logOf(1 + 3 * peak.energy)) : 1) / scale;
  }
  return witnesses;
}

void judge(Finding& finding, std::vector<Witness> witnesses, const char* reason) {
  if (finding.violated()) return;
  for (const Witness& witness : witnesses) finding.constant = std::fmax(finding.constant, witness.ratio);
  if (growsWithoutBound(witnesses)) finding = {Finding::kViolated, reason, kNaN, std::move(witnesses)};
}

// Along such a direction ⟨p, x⟩ outgrows f for a long enough p, so the conjugate is infinite there.
bool isAtMostLinearSomewhere(const Growth& growth) {
  const Exponent far = exponentOf(growth.profile.least, kFar);
  return growth.hasFlatDirection || (far.radius >= 100 && far.isAtMost(1));
}

// A4 lets α fall like a power of the energy, so a pairing that grows only far away does not violate it.
// With pairing ∝ H^σ and ‖x‖ ∝ H^ρ, f_c*/k ∝ k^(σ/(1-ρ)).
void judgeAlpha(Ratios& ratios, const Sequence& near, const Sequence& far, double conjugateRatio) {
  Finding& finding = ratios.findings[kPairing];
  judge(finding, witnessesOf(near, kPairing), "both-near");
  judge(finding, witnessesOf(far, kPairing), "both-far");
  ratios.infimum = finding.violated() ? 0 : 1 / std::max(conjugateRatio, 0.0);
  ratios.alpha = ratios.infimum > 1 - 1e-5 ? 1 : ratios.infimum;
  finding.constant = ratios.alpha;
  if (!finding.violated() || growsWithoutBound(witnessesOf(near, kPairing))) return;
  const Peak& last = far[finding.witnesses.size() - 1][kPairing];
  const Peak& before = far[finding.witnesses.size() - 2][kPairing];
  const double room = logOf(last.energy / before.energy) - logOf(last.distance / before.distance);
  if (room < 0.01) return;
  ratios.alphaDecay = logOf(last.witness.ratio / before.witness.ratio) / room;
  finding.status = Finding::kNoViolationFound;
  finding.reason = "alpha-falls";
  finding.constant = kNaN;
}

void judgeOthers(Ratios& ratios, const Sequences& sequences) {
  constexpr std::array kReasons{"both-near", "x-near", "p-near", "both-far", "x-far", "p-far"};
  for (int ratio = kGradientProduct; ratio < kRatioCount; ++ratio) {
    const bool hasAlpha = ratio == kCurvatureOfF || ratio == kCurvatureOfK;
    const double scale = hasAlpha && ratios.alpha > 0 ? ratios.alpha : 1;
    // Lines on which one of x and p stays put come first: their witnesses are the easier to read.
    for (const int line : {2, 5, 1, 4, 0, 3}) {
      judge(ratios.findings[ratio],
            witnessesOf(sequences[line], ratio, scale, hasAlpha ? ratios.alphaDecay : 0), kReasons[line]);
    }
  }
}

}  // namespace

Ratios checkRatios(const Bowl& f, const Bowl& k, const Growth& growthOfF) {
  const int levels = f.dimension() <= kMostFullySampled ? 8 : 4;
  Sampler sampler(f, k);
  const LevelSet unitX = unitLevel(f, growthOfF.directions);
  const LevelSet unitP = unitLevel(k, growthOfF.directions);
  const Peaks atUnit = sampler.peaksOf(unitX, unitP, unitP, true);
  Sequences sequences;
  for (Sequence& sequence : sequences) sequence.push_back(atUnit);
  for (const int end : {0, 1}) {
    Sequence* lines = &sequences[end * kLineCount];
    LevelSet xs = unitX;
    LevelSet ps = unitP;
    LevelSet lagging = unitP;
    double level = 1;
    for (int step = 1; step <= levels; ++step) {
      level *= end == 0 ? 1 / kLevelFactor : kLevelFactor;
      xs = moveToLevel(f, std::move(xs), level);
      ps = moveToLevel(k, std::move(ps), level);
      lagging = moveToLevel(k, std::move(lagging), std::sqrt(level));
      const bool climb = searchIterations(f.dimension()) > 0 && (step == 1 || step == levels);
      lines[kBothMove].push_back(sampler.peaksOf(xs, lagging, ps, climb));
      lines[kXMoves].push_back(sampler.peaksOf(xs, ps, unitP, false));
      lines[kPMoves].push_back(sampler.peaksOf(unitX, unitP, ps, false));
    }
  }

  Ratios ratios;
  if (isAtMostLinearSomewhere(growthOfF)) {
    ratios.findings[kPairing] = {Finding::kViolated, "conjugate-infinite"};
    ratios.alpha = ratios.infimum = 0;
  } else {
    judgeAlpha(ratios, sequences[kBothMove], sequences[kLineCount + kBothMove], sampler.conjugateRatio());
  }
  judgeOthers(ratios, sequences);
  for (int ratio = 0; ratio < kRatioCount; ++ratio) {
    Finding& finding = ratios.findings[ratio];
    if (std::isnan(atUnit[ratio].witness.ratio) && !finding.violated())
      finding = {Finding::kUnchecked, "no-samples"};
  }
  return ratios;
}

}  // namespace hdlab::theory
