// Random valid documents, drawn from the catalog.
import fc from "fast-check";
import { freshKind } from "../../web/lab/document/catalog.ts";
import { nearestDimension } from "../../web/lab/moves/moves.ts";
import { catalog } from "./support.ts";

function kindOf(kind) {
  const fields = kind.parameters.flatMap(({ name, type, slider, family }) => {
    if (type === "flag") return [[name, fc.boolean()]];
    if (type === "real" && slider) return [[name, fc.double({ min: slider.low, max: slider.high, noNaN: true })]];
    return type === "kind" && name !== "minimizer" ? [[name, anyOf(family, ["matched"])]] : [];
  });
  return fc.record(Object.fromEntries(fields)).map((drawn) => ({ ...freshKind(kind), ...drawn }));
}

function anyOf(family, except = []) {
  return fc.oneof(...catalog[family].filter(({ name, needsData }) => !needsData && !except.includes(name)).map(kindOf));
}

const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
const text = fc.string({ unit: "grapheme", maxLength: 20 });

export const anyDocument = fc
  .tuple(fc.constantFrom(...catalog.objective.filter(({ needsData }) => !needsData)), fc.integer({ min: 1, max: 9 }))
  .chain(([objective, wanted]) => {
    const dimension = nearestDimension(objective.dimensions, wanted);
    const point = fc.record({
      kind: fc.constant("point"),
      x: fc.array(finite, { minLength: dimension, maxLength: dimension }),
    });
    const start = fc.oneof(point, anyOf("start", ["point"]));
    return fc.record(
      {
        objective: kindOf(objective),
        dimension: fc.constant(dimension),
        methods: fc.array(
          fc.tuple(anyOf("method", ["frank-wolfe"]), text).map(([method, label]) => ({ ...method, label })),
          { minLength: 1, maxLength: 3 },
        ),
        steps: fc.integer({ min: 0, max: 20 }),
        title: text,
        start,
        startMomentum: start,
        noise: anyOf("noise"),
        seed: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
        replicates: fc.integer({ min: 1, max: 5 }),
      },
      { requiredKeys: ["objective", "dimension", "methods", "steps"] },
    );
  });
