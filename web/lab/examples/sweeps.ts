import type { SweepAxis } from "../document/document.ts";
import type { Example } from "./example.ts";

const quartic = { kind: "skewed-power", power: 4 };
const logAxis = (path: string, from: number, to: number, count: number): SweepAxis => ({
  path,
  from,
  to,
  count,
  scale: "log",
});

const stepAndDamping: Example = {
  id: "step-and-damping",
  question: "Which step size and damping work best?",
  title: "Sweep: step size and damping",
  notes:
    "In 500 steps both explicit methods do best with a large step and strong damping, well past the theory's γ < 1, and blow up soon beyond. " +
    "The first tolerates larger steps than the second, and the implicit method never diverges here.",
  panels: [
    {
      label: "",
      document: {
        objective: quartic,
        steps: 500,
        methods: ["first-explicit", "second-explicit", "implicit"].map((kind) => ({
          kind,
          stepSize: 0.1,
          damping: 0.9,
        })),
        sweep: [logAxis("methods.*.stepSize", 0.003, 3, 40), logAxis("methods.*.damping", 0.03, 30, 40)],
        view: { tab: "sweep" },
      },
    },
  ],
};

const noiseAndStep: Example = {
  id: "noise-and-step",
  question: "How much noise can a step size bear?",
  title: "Sweep: noise and step size",
  notes:
    "The settings of Kapoor and Harshvardhan's Figure 3 lie in a calm region, where noise up to σ² = 1 costs a few digits at most. " +
    "The larger the step, the less noise it bears: the median run stops gaining near σ² = 25 at ε = 0.01, and near σ² = 4 at ε = 0.1.",
  panels: [
    {
      label: "",
      document: {
        objective: quartic,
        noise: { kind: "multiplicative", variance: 1 },
        steps: 10_000,
        replicates: 9,
        methods: [{ kind: "first-explicit", stepSize: 0.01, damping: 1 }],
        sweep: [logAxis("noise.variance", 0.01, 100, 33), logAxis("methods.0.stepSize", 0.001, 1, 25)],
        view: { tab: "sweep" },
      },
    },
  ],
};

const dimension: Example = {
  id: "dimension",
  question: "What happens in thousands of dimensions?",
  title: "Sweep: Kapoor and Harshvardhan's Figure 2 from 2 to 4,096 dimensions",
  notes:
    "From 2 in every coordinate, gradient descent diverges in every dimension and momentum from d = 8. " +
    "The explicit methods never do, but they start ever higher: after 10,000 steps their gap is 10⁻⁹ at d = 2, and about 1 at d = 4,096.",
  panels: [
    {
      label: "",
      document: {
        objective: { kind: "power-tails", near: 2, far: 8 },
        start: { kind: "constant", value: 2 },
        steps: 10_000,
        methods: [
          ...["first-explicit", "second-explicit", "momentum"].map((kind) => ({ kind, stepSize: 0.003, damping: 0.9 })),
          { kind: "gradient-descent", stepSize: 0.003 },
        ],
        sweep: [logAxis("dimension", 2, 4096, 12)],
        view: { tab: "sweep" },
      },
    },
  ],
};

const conjugateRidge: Example = {
  id: "conjugate-ridge",
  question: "How closely must the energy match the function?",
  title: "Sweep: the exponent of k against that of f",
  notes:
    "Only a narrow ridge converges fast, and it lies on the theory's 1/a + 1/b = 1. " +
    "On it the gap falls below 10⁻⁶⁰ in 2,000 steps; with k's exponent a fifth higher it stays above 10⁻²⁰.",
  panels: [
    {
      label: "",
      document: {
        objective: { kind: "separable-power", power: 4 },
        steps: 2000,
        methods: [
          { kind: "first-explicit", stepSize: 0.1, damping: 0.9, kinetic: { kind: "separable-power", power: 4 / 3 } },
        ],
        sweep: [logAxis("objective.power", 1.25, 5, 96), logAxis("methods.0.kinetic.power", 1.25, 5, 96)],
        view: { tab: "sweep" },
      },
    },
  ],
};

export const sweepExamples: Example[] = [stepAndDamping, noiseAndStep, dimension, conjugateRidge];
