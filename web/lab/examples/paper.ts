import type { Method } from "../document/document.ts";
import type { Example } from "./example.ts";

const quartic = { kind: "skewed-power", power: 4 };

function fourMethods(stepSize: number, damping: number): Method[] {
  const withMomentum = ["first-explicit", "second-explicit", "momentum"].map((kind) => ({ kind, stepSize, damping }));
  return [...withMomentum, { kind: "gradient-descent", stepSize }];
}

const figure1: Example = {
  id: "figure-1",
  question: "How much friction is best?",
  title: "Kapoor and Harshvardhan's Figure 1, damping",
  notes:
    "More damping makes the first explicit method faster: after 10,000 steps the gap is about 30 at γ = 0.01 and 10⁻³¹ at γ = 0.99. " +
    "The trend goes on past the theory's limit of 1, up to γ ≈ 4, and then turns.",
  panels: [
    {
      label: "",
      document: {
        objective: quartic,
        steps: 10_000,
        methods: [0.01, 0.1, 0.4, 0.7, 0.9, 0.99].map((damping) => ({
          kind: "first-explicit",
          stepSize: 0.007,
          damping,
        })),
      },
    },
  ],
};

const figure2: Example = {
  id: "figure-2",
  question: "What survives a far start in many dimensions?",
  title: "Kapoor and Harshvardhan's Figure 2, dimension and start",
  notes:
    "From the two near starts all four methods converge, and gradient descent is fastest. " +
    "From 2 in every coordinate it diverges, as momentum does from d = 16, while the explicit methods descend in every dimension, slowly at d = 256.",
  columns: 3,
  first: 5,
  panels: [2, 16, 256].flatMap((dimension) =>
    Object.entries({ "from 0.01": 0.01, "from 1/√d": 1 / Math.sqrt(dimension), "from 2": 2 }).map(([from, value]) => ({
      label: `d = ${dimension}, ${from}`,
      document: {
        objective: { kind: "power-tails", near: 2, far: 8 },
        dimension,
        start: { kind: "constant", value },
        steps: 10_000,
        methods: fourMethods(0.003, 0.9),
      },
    })),
  ),
};

const figure3: Example = {
  id: "figure-3",
  question: "Does noise break the linear rate?",
  title: "Kapoor and Harshvardhan's Figure 3, noise",
  notes:
    "Multiplicative noise leaves the rate linear, and costs the median run up to about three of the digits that the noiseless run gains. " +
    "Some replicates even finish ahead; blow-up needs σ² near 50, or a larger step.",
  columns: 2,
  first: 3,
  panels: [0.003, 0.01].flatMap((stepSize) =>
    [0.1, 1].map((variance) => ({
      label: `σ² = ${variance}, ε = ${stepSize}`,
      document: {
        objective: quartic,
        noise: { kind: "multiplicative", variance },
        steps: 10_000,
        replicates: 256,
        methods: [
          { kind: "first-explicit", stepSize, damping: 1, label: "With noise" },
          { kind: "first-explicit", stepSize, damping: 1, label: "No noise", noise: { kind: "none" } },
        ],
      },
    })),
  ),
};

const unboundedCurvature: Example = {
  id: "unbounded-curvature",
  question: "What if the minimum is sharp, not flat?",
  title: "Unbounded curvature",
  notes:
    "With power 8/7 the minimum is so sharp that momentum and gradient descent keep overshooting it, and stall near 10⁻². " +
    "Both explicit methods pass 10⁻¹⁰⁰, the first although Assumption C of the theory fails here.",
  panels: [
    {
      label: "",
      document: {
        objective: { kind: "separable-power", power: 8 / 7 },
        start: { kind: "point", x: [1, -0.5] },
        steps: 10_000,
        methods: fourMethods(0.05, 0.5),
      },
    },
  ],
};

export const paperExamples: Example[] = [figure1, figure2, figure3, unboundedCurvature];
