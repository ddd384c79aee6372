// Any function, dimension and noise level gives a readable, fair race, whatever the way to it.
// These races are short; tests/walk has them at the page's own length.
import { expect, test } from "vitest";
import { searched } from "./lab.ts";
import { expectRaces, PLACES, visitor } from "./race.ts";
import { catalog } from "./support.ts";

const STEPS = 100;

test.each(catalog.objective)("$title", async (kind) => {
  const roundabout = await visitor(STEPS);
  await expectRaces(kind, STEPS, PLACES, async ({ d, variance, where, experiment }) => {
    // The other order, and by way of a function that has two dimensions only.
    await roundabout.choose({ name: "himmelblau" });
    roundabout.shake(variance);
    roundabout.resize(d);
    await roundabout.choose(kind);
    const { methods, dimension, replicates } = await searched(roundabout.lab);
    roundabout.lab.runner.halt();
    expect(experiment, where).toMatchObject({ methods, dimension, replicates });
  });
});
