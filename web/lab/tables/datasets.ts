// The data sets that ship with the lab. Links name them, so neither a name nor its contents may ever change.

import { type Table, tableFromRows } from "./table.ts";

export interface Dataset {
  name: string;
  title: string;
  about: string;
  source: string;
  licence: string;
  target: string;
  loss: "squared" | "logistic" | "huber" | "power";
  load(): Promise<Table>;
}

export const datasets: Dataset[] = [
  {
    name: "penguins",
    title: "Penguins' body mass",
    about:
      "333 penguins of the Palmer Archipelago: body mass from species, island, sex, beak and flipper. " +
      "Eleven incomplete records are left out, and grams are given as kilograms.",
    source: "Collected by Kristen Gorman and the Palmer Station Antarctica LTER; from vega-datasets 3.3.1.",
    licence: "CC0 1.0",
    target: "body mass (kg)",
    loss: "squared",
    load: async () => tableFromRows((await import("./sets/penguins.json")).default),
  },
  {
    name: "election-1996",
    title: "Votes in the 1996 US election",
    about:
      "944 survey respondents: their expected vote, Clinton or Dole, from their politics, age, education and income. " +
      "No plane separates the two groups, so the logistic loss has a minimum without ridge.",
    source: "The American National Election Studies, 1996; from statsmodels 0.15.0.",
    licence: "Public domain",
    target: "vote",
    loss: "logistic",
    load: async () => tableFromRows((await import("./sets/election-1996.json")).default),
  },
  {
    name: "engel",
    title: "Engel's household budgets",
    about:
      "235 working-class households in Belgium: a year's food expenditure from income, both in francs. " +
      "The scatter grows with income, and a few households lie far from the line.",
    source: "Engel (1857), as used by Koenker and Bassett (1982), Econometrica 50, 43–61; from statsmodels 0.15.0.",
    licence: "Public domain",
    target: "food expenditure",
    loss: "huber",
    load: async () => tableFromRows((await import("./sets/engel.json")).default),
  },
];
