// The tuned values are those in docs/use/networks.md.
import type { Method } from "../document/document.ts";
import type { Draft, Example } from "./example.ts";
import { STARTING_POINTS } from "./rules.ts";

const ENERGIES = {
  "Polar factor": { kind: "nuclear", smoothing: 1e-8 },
  Signs: { kind: "absolute", smoothing: 1e-8 },
  Momentum: { kind: "quadratic" },
};

function explicit(label: keyof typeof ENERGIES, stepSize = 0.03, damping = 5): Method {
  return { kind: "first-explicit", label, stepSize, damping, kinetic: ENERGIES[label] };
}

function onSpirals(methods: Method[]): Draft {
  return {
    objective: { kind: "network", hidden: [12, 12], loss: "logistic", holdout: 0.2, data: { name: "spirals" } },
    noise: { kind: "minibatch", size: 32 },
    steps: 500,
    methods,
  };
}

const adam: Method = { kind: "adam", stepSize: 0.106, beta1: 0.957, beta2: 0.998 };

const muon = { ...STARTING_POINTS.find(({ id }) => id === "muon")?.method, label: "Muon" } as Method;

export const spirals: Example = {
  id: "spirals",
  question: "Does the energy matter for a neural network?",
  title: "A network learns two spirals",
  notes:
    "Only the kinetic energy changes from momentum to signs, as in Lion, to the polar factor, as in Muon, and each change lowers the loss. " +
    "With each method tuned, and over many runs, momentum still trails far behind, while Adam does about as well as signs.",
  panels: [
    {
      label: "only the energy differs",
      document: onSpirals([explicit("Polar factor"), explicit("Signs"), explicit("Momentum"), adam]),
    },
    {
      label: "each tuned",
      document: onSpirals([
        explicit("Polar factor", 0.0653, 7.83),
        explicit("Signs", 0.0341, 28.6),
        explicit("Momentum", 0.311, 0.0794),
        adam,
      ]),
    },
    { label: "Muon as a rule", document: onSpirals([explicit("Polar factor"), muon]) },
  ],
};
