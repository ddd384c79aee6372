import type { Example } from "./example.ts";

export const OPENING_START = [1.8, -0.5];

/** tests/web/examples.test.ts holds each baseline near the best that a grid of its settings reaches. */
export const opening: Example = {
  id: "opening",
  title: "Can a ball that moves differently get there sooner?",
  notes:
    "This quartic is so flat near its minimum that gradient descent and momentum slow to a crawl. " +
    "Hamiltonian descent uses a kinetic energy matched to it, and keeps gaining digits at a steady rate.",
  panels: [
    {
      label: "",
      document: {
        objective: { kind: "skewed-power", power: 4 },
        start: { kind: "point", x: OPENING_START },
        steps: 600,
        methods: [
          { kind: "first-explicit", label: "Hamiltonian descent", stepSize: 0.1, damping: 0.8 },
          { kind: "momentum", stepSize: 0.2, damping: 0.7 },
          { kind: "gradient-descent", stepSize: 0.12 },
        ],
        view: { follow: true },
      },
    },
  ],
};

/** Whether this is the opening example, edited or not. Links from the first release name another example so. */
export const isOpening = (example: string | undefined, title: string | undefined): boolean =>
  example === opening.id && title?.startsWith(opening.title) === true;
