// The paper's assumptions and the core's findings, in words. The symbols have its misprints mended.
import type { Finding } from "../../engine/analyses.ts";
import { formatNumber } from "../../engine/wording.ts";

const tex = String.raw;
const SPEED_OF_K = { words: "k grows no faster than a power", tex: tex`\langle \nabla k(p), p \rangle \le C_k\, k(p)` };

export const ASSUMPTIONS: Record<string, { words: string; tex: string }> = {
  A1: {
    words: "f is differentiable and convex, with one minimizer",
    tex: tex`f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle`,
  },
  A2: {
    words: "k is differentiable and strictly convex, and least at rest",
    tex: tex`k(p) > k(0) = 0 \text{ for } p \ne 0`,
  },
  A3: { words: "The damping is between 0 and 1", tex: tex`0 < \gamma < 1` },
  A4: { words: "k is at least a fraction of f's conjugate", tex: tex`k(p) \ge \alpha(k(p)) \max(f_c^*(p), f_c^*(-p))` },
  B: {
    words: "The energy bounds how fast f and k trade it",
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
  D1: { words: "k is twice differentiable away from rest", tex: tex`\nabla^2 k(p) \text{ is continuous for } p \ne 0` },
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

/** Each condition of Theorem I.1, as it reads when it fails. */
export const FAILED_CONDITIONS: Record<string, string> = {
  convexF: "f is not convex",
  oneMinimizer: "f does not have exactly one minimizer",
  convexK: "k is not convex",
  kineticMinimum: "k is not least, and 0, at p = 0",
  atRest: "the start momentum is not 0",
  damping: "γ is not between 0 and 1",
  positiveAlpha: "α* is 0: k falls ever further below f's conjugate",
};

export const STATUS_WORDS: Record<Finding["status"], string> = {
  holds: "holds",
  "no-violation-found": "no violation found",
  violated: "violated",
  unchecked: "not checked",
};

const REASONS: Record<string, string> = {
  "not-convex": "The second point lies below the tangent at the first",
  "lower-point": "This point is lower still",
  "flat-direction": "It stays flat towards this point",
  "several-minimizers": "There are several minimizers",
  kink: "The gradient jumps here",
  "infinite-curvature": "The curvature grows without bound along these points",
  "no-minimum": "No minimum was found",
  "no-samples": "Rounding leaves nothing to sample",
  undefined: "It is not defined here",
  "not-zero-at-rest": "k(0) is not 0",
  damping: "γ is outside that range",
  "conjugate-infinite": "f grows at most linearly in some direction, so its conjugate is infinite",
  "alpha-falls": "α must fall as the energy grows",
  "x-near": "The ratio grows without bound as x → x*",
  "x-far": "The ratio grows without bound as x goes far",
  "p-near": "The ratio grows without bound as p → 0",
  "p-far": "The ratio grows without bound as p goes far",
  "both-near": "The ratio grows without bound as x → x* and p → 0",
  "both-far": "The ratio grows without bound as x and p go far",
};

/** What a finding rests on: its reason or its constant, then its points. */
export function evidenceOf({ status, reason, constant, witnesses = [] }: Finding): string[] {
  const vector = (name: string, values?: (number | null)[]): string[] =>
    values
      ? [
          `${name} = (${values.map((value) => formatNumber(value ?? Number.NaN, 2)).join(", ")}${values.length >= 4 ? ", …" : ""})`,
        ]
      : [];
  const basis = status === "holds" ? "Known in closed form" : status === "no-violation-found" && "Sampled, not proved";
  const estimate =
    status !== "violated" && constant !== null && `sampling puts the constant at about ${formatNumber(constant)}`;
  const points = witnesses.map(({ x, p, ratio }) =>
    [...vector("x", x), ...vector("p", p), ...(ratio === null ? [] : [`ratio ${formatNumber(ratio, 2)}`])].join(", "),
  );
  return [`${[basis, reason && (REASONS[reason] ?? reason), estimate].filter(Boolean).join("; ")}.`, ...points];
}
