// The second panel's values are those of the table in docs/use/networks.md, which `npm run comparison` finds.
import type { Method } from "../document/document.ts";
import type { Draft, Example } from "./example.ts";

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

const adam: Method = { kind: "adam", stepSize: 0.0592, beta1: 0.961, beta2: 0.997 };

export const spirals: Example = {
  id: "spirals",
  question: "Does the energy matter for a neural network?",
  title: "A network learns two spirals",
  notes:
    "Only the kinetic energy changes from momentum to signs, as in Lion, to the polar factor, as in Muon, and each change lowers the loss. " +
    "With every method tuned, momentum still trails, and Adam is close to the polar factor.",
  panels: [
    {
      label: "only the energy differs",
      document: onSpirals([explicit("Polar factor"), explicit("Signs"), explicit("Momentum"), adam]),
    },
  ],
};
