import { dataExamples } from "./data.ts";
import type { Example } from "./example.ts";
import { spirals } from "./networks.ts";
import { opening } from "./opening.ts";
import { paperExamples } from "./paper.ts";
import { problemExamples } from "./problems.ts";
import { sweepExamples } from "./sweeps.ts";

const [figures, others] = [true, false].map((isFigure) =>
  paperExamples.filter(({ id }) => id.startsWith("figure-") === isFigure),
) as [Example[], Example[]];

/** The cards under Examples, by their heading. The build draws each card's picture. */
export const exampleGroups: Record<string, Example[]> = {
  "The idea": [opening, ...others],
  "The figures of “A Stochastic Extension of Hamiltonian Descent Methods”": figures,
  "Sweeps over settings": sweepExamples,
  "Data and networks": [spirals, ...dataExamples],
  "Problems with matrices": problemExamples,
};

export const examples: Example[] = Object.values(exampleGroups).flat();
