// The tuned values are those in docs/use/networks.md. Adam has the better of the two settings that are given there.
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

const muon: Method = {
  kind: "rule",
  label: "Muon",
  stepSize: 0.03,
  parameters: { beta: 0.87, turns: 5 },
  text: `state m = 0
g = grad(x)
m = beta m + (1 - beta) g
ahead = beta m + (1 - beta) g  # Nesterov's look-ahead
d = sign(ahead)  # for the biases
for j = 1..layers
  X = layer(ahead, j)
  X = X / (norm(X) + 1e-7)
  done = 0
  while done < turns  # Newton–Schulz
    A = X @ X'
    X = 3.4445 X + (2.0315 A @ A - 4.775 A) @ X
    done += 1
  end
  layer(d, j) = sqrt(max(1, rows(X) / cols(X))) X
end
x = x - eps d`,
};

export const spirals: Example = {
  id: "spirals",
  question: "Does the energy matter for a neural network?",
  title: "A network learns two spirals",
  notes:
    "Only the kinetic energy changes from momentum to signs, as in Lion, to the polar factor, as in Muon, and each change lowers the loss. " +
    "With each method tuned, and over many runs, momentum still trails far behind, while Adam does at least as well as signs.",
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
