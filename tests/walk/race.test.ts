// The races of tests/web/race.test.ts, with as many steps as the page opens with.
import { test } from "vitest";
import { opening } from "../../web/lab/examples/opening.ts";
import { expectRaces, PLACES } from "../web/race.ts";
import { catalog } from "../web/support.ts";

// Noise at d = 1,000 would take several times as long as all the rest.
const places = PLACES.filter(([d, variance]) => d < 1000 || variance === 0);

test.each(catalog.objective)("$title", (kind) => expectRaces(kind, opening.panels[0].document.steps, places));
