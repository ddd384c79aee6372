/** The experiment that a test starts from, unless it names another. It is the example that the first release opened on. */
export const FOUR_METHODS = {
  title: "A kinetic energy that fits the function",
  notes: "This quartic is so flat near its minimum that gradient descent and momentum slow to a crawl.",
  objective: { kind: "skewed-power", power: 4 },
  steps: 1000,
  methods: [
    { kind: "first-explicit", stepSize: 0.1, damping: 0.9 },
    { kind: "second-explicit", stepSize: 0.07, damping: 0.9 },
    { kind: "momentum", stepSize: 0.07, damping: 0.3 },
    { kind: "gradient-descent", stepSize: 0.02 },
  ],
  view: { example: "opening", panels: 1 },
};
