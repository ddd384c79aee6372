import type { Example } from "./example.ts";

export const opening: Example = {
  id: "opening",
  title: "A kinetic energy that fits the function",
  notes:
    "This quartic is so flat near its minimum that gradient descent and momentum slow to a crawl. " +
    "The two Hamiltonian methods use a kinetic energy matched to it, and keep gaining digits at a steady rate.",
  panels: [
    {
      label: "",
      document: {
        objective: { kind: "skewed-power", power: 4 },
        steps: 1000,
        methods: [
          { kind: "first-explicit", stepSize: 0.1, damping: 0.9 },
          { kind: "second-explicit", stepSize: 0.07, damping: 0.9 },
          { kind: "momentum", stepSize: 0.07, damping: 0.3 },
          { kind: "gradient-descent", stepSize: 0.02 },
        ],
      },
    },
  ],
};
