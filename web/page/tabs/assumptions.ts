// The paper's assumptions and the core's findings, in words. The symbols have its misprints mended.

import { type Finding, formatMeasured, type Theory } from "../../lab/document/analyses.ts";
import { showNumber } from "../../lab/document/powers.ts";

const tex = String.raw;
const SPEED_OF_K = { words: "k grows no faster than a power", tex: tex`\langle \nabla k(p), p \rangle \le C_k\, k(p)` };

export const ASSUMPTIONS: Record<string, { words: string; tex: string }> = {
  A1: {
    words: "f is differentiable and convex, with one minimizer",
    tex: tex`f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle`,
  },
  A2: {
    words: "k is differentiable and strictly convex, with its minimum at p = 0",
    tex: tex`k(p) > k(0) = 0 \text{ for } p \ne 0`,
  },
  A3: { words: "The damping is between 0 and 1", tex: tex`0 < \gamma < 1` },
  A4: { words: "k is at least a fraction of f's conjugate", tex: tex`k(p) \ge \alpha(k(p)) \max(f_c^*(p), f_c^*(-p))` },
  B: {
    words: "The total energy bounds the rate at which f and k exchange energy",
    tex: tex`|\langle \nabla f(x), \nabla k(p) \rangle| \le C_{f,k}\, H`,
  },
  C1: SPEED_OF_K,
  C2: {
    words: "f is twice differentiable away from its minimizer",
    tex: tex`\nabla^2 f(x) \text{ is continuous for } x \ne x^*`,
  },
  C3: {
    words: "The energy bounds f's curvature along the velocity",
    tex: tex`\langle \nabla k, \nabla^2 f\, \nabla k \rangle \le D_{f,k}\, \alpha(3H)\, H`,
  },
  D1: {
    words: "k is twice differentiable except at p = 0",
    tex: tex`\nabla^2 k(p) \text{ is continuous for } p \ne 0`,
  },
  D2: SPEED_OF_K,
  D3: { words: "k bounds its own curvature", tex: tex`\langle p, \nabla^2 k(p)\, p \rangle \le D_k\, k(p)` },
  D4: {
    words: "k's gradient bounds its changes",
    tex: tex`k(p) - k(q) \le E_k\, k(q) + F_k \langle \nabla k(p) - \nabla k(q), p - q \rangle`,
  },
  D5: {
    words: "The energy bounds k's curvature along the force",
    tex: tex`\langle \nabla f, \nabla^2 k\, \nabla f \rangle \le D_{f,k}\, \alpha(3H)\, H`,
  },
};

export const SYMBOLS: [tex: string, meaning: string][] = [
  [tex`f,\ x^*,\ f^*`, "The function, the point where it is least, and its value there."],
  [tex`p,\ k(p)`, "The momentum, and its kinetic energy."],
  [tex`\gamma,\ t`, "The damping, and the time, which is the number of steps times their size."],
  [tex`H,\ H_0`, "The total energy k(p) + f(x) − f*, and its value at the start."],
  ["f_c^*", "The convex conjugate of f, once its minimum is moved to 0. It is the ideal kinetic energy."],
  [tex`\alpha,\ \alpha^*`, "The fraction of that conjugate which k reaches at a given energy, and its least value."],
  ["V", "The energy with a small cross term. The proof shows that it falls at a steady rate."],
  ["C, D, E, F", "Constants, which may have any finite value."],
];

/** In one sentence, whether the theory covers a method. A plain run has no noise and a constant step. */
export function coverageOf(
  { needs, groups }: Pick<Theory, "needs" | "groups">,
  name: string,
  isPlain: boolean,
): string {
  const having = (status: Finding["status"]): string[] =>
    [...needs].filter((group) => (groups[group] ?? "unchecked") === status);
  const named = (list: string[]): string =>
    `Assumption${list.length > 1 ? "s" : ""} ${list.join(", ").replace(/, (?=\w$)/, " and ")}`;
  const verb = (list: string[], word: string): string => `${named(list)} ${word}${list.length > 1 ? "" : "s"}`;
  const [violated, unchecked] = [having("violated"), having("unchecked")];
  if (violated.length > 0) return `The theory does not cover ${name} here, because ${verb(violated, "fail")}.`;
  if (unchecked.length > 0)
    return `It is not known whether the theory covers ${name} here, because ${named(unchecked)} could not be checked.`;
  const isProved = having("no-violation-found").length === 0;
  const ground = isProved ? verb([...needs], "hold") : `no violation of ${named([...needs])} was found`;
  const covers = `The theory ${isProved ? "covers" : "appears to cover"} ${name} here`;
  return isPlain
    ? `${covers}: ${ground}, so with a small enough step it ${isProved ? "converges" : "should converge"} linearly.`
    : `${covers} only with a small constant step and no noise: ${ground}.`;
}

/** Each condition of Theorem I.1, as it reads when it fails. */
export const FAILED_CONDITIONS: Record<string, string> = {
  convexF: "f is not convex",
  oneMinimizer: "f does not have exactly one minimizer",
  convexK: "k is not convex",
  kineticMinimum: "k is not least, and 0, at p = 0",
  atRest: "the start momentum is not 0",
  damping: "γ is not between 0 and 1",
  positiveAlpha: "no fraction of f's conjugate stays below k (α* is 0)",
};

export const STATUS_WORDS: Record<Finding["status"], string> = {
  holds: "holds",
  "no-violation-found": "no violation found",
  violated: "violated",
  unchecked: "not checked",
};

const REASONS: Record<string, string> = {
  "not-convex": "The second point lies below the tangent at the first",
  "lower-point": "This point lies below the supposed minimum",
  "flat-direction": "The function stays flat from its minimum to this point",
  "several-minimizers": "There are several minimizers",
  kink: "The gradient jumps here",
  "infinite-curvature": "The curvature grows without bound along these points",
  "no-minimum": "No minimum was found",
  "no-samples": "Rounding leaves nothing to sample",
  undefined: "The function is not defined at its supposed minimum",
  "not-zero-at-rest": "k(0) is not 0",
  damping: "γ is outside this range",
  "conjugate-infinite": "f grows at most linearly in some direction, so its conjugate is infinite",
  "alpha-falls": "α must fall as the energy grows",
  "x-near": "The ratio grows without bound as x → x*",
  "x-far": "The ratio grows without bound as ‖x‖ → ∞",
  "p-near": "The ratio grows without bound as p → 0",
  "p-far": "The ratio grows without bound as ‖p‖ → ∞",
  "both-near": "The ratio grows without bound as x → x* and p → 0",
  "both-far": "The ratio grows without bound as x and p go far",
};

/** A witness has this many coordinates at most. */
const SHOWN_COORDINATES = 4;

/** What a witness's number is, where it is no ratio. */
const QUANTITIES: Record<string, string> = {
  "not-convex": "below the tangent by",
  "lower-point": "change in value",
  "flat-direction": "change in value",
  kink: "curvature",
  "infinite-curvature": "curvature",
};

function constantOf(name: string, { status, constant }: Finding): string | undefined {
  if (status === "violated" || !Number.isFinite(constant)) return undefined;
  return name === "A4"
    ? `sampling puts α at ${showNumber(constant)}`
    : `the greatest ratio sampled is ${showNumber(constant)}`;
}

/** What a finding rests on: its reason or its constant, then its points. */
export function evidenceOf(name: string, finding: Finding, dimension: number): string[] {
  const { status, reason, witnesses } = finding;
  // D4 is about two momenta, and the core gives q in the place of x.
  const inItsTerms = (text: string): string =>
    name === "D4" ? text.replace("x → x*", "q → 0").replace(/\bx\b/, "q") : text;
  const vector = (symbol: string, values: number[]): string | false => {
    const shown = values.map((value) => formatMeasured(value));
    return shown.length > 0 && `${symbol} = (${shown.join(", ")}${dimension > SHOWN_COORDINATES ? ", …" : ""})`;
  };
  const basis = status === "holds" ? "Known in closed form" : status === "no-violation-found" && "Sampled, not proved";
  const points = witnesses.map(({ x, p, ratio }) =>
    [
      vector("x", x),
      vector("p", p),
      Number.isFinite(ratio) && `${QUANTITIES[reason] ?? "ratio"} ${showNumber(ratio, 2)}`,
    ]
      .filter(Boolean)
      .join(", "),
  );
  const summary = [basis, REASONS[reason] ?? reason, constantOf(name, finding)].filter(Boolean).join("; ");
  return [`${summary}.`, ...new Set(points)].map(inItsTerms);
}
