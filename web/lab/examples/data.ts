// The first two examples' values were found by `hdlab tune`, with 400 and 300 runs for each method.
import type { Kinded, Method } from "../document/document.ts";
import type { Example } from "./example.ts";

const cosine = { kind: "cosine" };

function explicit(label: string, stepSize: number, damping: number, kinetic: Kinded): Method {
  return { kind: "first-explicit", label, stepSize, damping, kinetic };
}

const fourthPower: Example = {
  id: "fourth-power-regression",
  question: "Which energy fits a real regression?",
  title: "Data: fourth-power regression from far away",
  notes:
    "With every method tuned alike, only the power-tails and the relativistic energy reach 10⁻⁸, both in about 250 steps, and the relativistic one ends lowest. " +
    "The loss is quartic far away but quadratic near its minimum, so the power 4/3 alone stalls.",
  panels: [
    {
      label: "",
      document: {
        objective: {
          kind: "regression",
          loss: "power",
          power: 4,
          data: { name: "penguins" },
          target: "body mass (kg)",
        },
        start: { kind: "constant", value: 100 },
        steps: 1000,
        methods: [
          explicit("Power tails 2, 4/3", 0.591, 0.535, { kind: "power-tails", near: 2, far: 4 / 3 }),
          explicit("Relativistic", 1.96, 0.727, { kind: "relativistic" }),
          explicit("Power 4/3", 0.0472, 3.93, { kind: "separable-power", power: 4 / 3 }),
          { kind: "momentum", stepSize: 0.00104, damping: 19.1 },
          { kind: "adam", stepSize: 0.232, beta1: 0.935, beta2: 0.877 },
          { kind: "gradient-descent", stepSize: 3.51e-6 },
        ],
      },
    },
  ],
};

const logistic: Example = {
  id: "logistic-regression",
  question: "Does it beat SGD and Adam on minibatches?",
  title: "Data: logistic regression with minibatches",
  notes:
    "Tuned alike, with batches of 32 and a cosine schedule, Hamiltonian descent, SGD and Adam end within a factor of two of each other, and SGD is lowest. " +
    "Here the noise sets the gap, and the kinetic energy brings no gain.",
  panels: [
    {
      label: "",
      document: {
        objective: { kind: "regression", loss: "logistic", data: { name: "election-1996" }, target: "vote" },
        noise: { kind: "minibatch", size: 32 },
        steps: 1000,
        replicates: 32,
        methods: [
          { ...explicit("First explicit", 0.0582, 0.399, { kind: "relativistic" }), schedule: cosine },
          { kind: "gradient-descent", label: "SGD", stepSize: 0.268, schedule: cosine },
          { kind: "adam", stepSize: 0.0137, beta1: 0.07, beta2: 0.888, schedule: cosine },
        ],
        view: { cost: "passes" },
      },
    },
  ],
};

function sgd(label: string, size: number, schedule?: Kinded): Method {
  return { kind: "gradient-descent", label, stepSize: 0.05, noise: { kind: "minibatch", size }, schedule };
}

const noiseFloor: Example = {
  id: "noise-floor",
  question: "Why does SGD stall, and what gets it going?",
  title: "Data: the noise floor",
  notes:
    "With a constant step SGD stalls at a floor, which falls about in proportion to the batch size: some 50-fold from 1 row to 64. " +
    "A shrinking step goes on down, and with batches of 8 ends below the floor of 64.",
  panels: [
    {
      label: "",
      document: {
        objective: { kind: "regression", loss: "squared", data: { name: "engel" }, target: "food expenditure" },
        steps: 5000,
        replicates: 64,
        methods: [
          sgd("Batch 1", 1),
          sgd("Batch 8", 8),
          sgd("Batch 64", 64),
          sgd("Batch 8, 1/t", 8, { kind: "inverse", timescale: 50 }),
          sgd("Batch 8, cosine", 8, cosine),
        ],
      },
    },
  ],
};

export const dataExamples: Example[] = [fourthPower, logistic, noiseFloor];
