import type { Experiment } from "../document/document.ts";
import { viewOf } from "../document/view.ts";

/** A matched energy that the page wrote out as a formula has the function's parameters, and takes their values. */
export function withMatchedParameters(before: Experiment, next: Experiment): Experiment {
  const { parameters } = next.objective;
  if (JSON.stringify(parameters) === JSON.stringify(before.objective.parameters)) return next;
  const values = new Map(Object.entries(parameters ?? {}));
  const views = viewOf(next).methods;
  const methods = next.methods.map((method, index) => {
    const { kinetic } = method;
    if (!views[index]?.standsIn || !kinetic?.parameters) return method;
    const own = Object.entries(kinetic.parameters).map(([name, value]) => [name, values.get(name) ?? value]);
    return { ...method, kinetic: { ...kinetic, parameters: Object.fromEntries(own) } };
  });
  return { ...next, methods };
}
