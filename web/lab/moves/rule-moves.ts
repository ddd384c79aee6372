// What writing a rule, and moving its sliders, do to a document.
import { type Catalog, named } from "../document/catalog.ts";
import { computedPart, type Experiment, type Method } from "../document/document.ts";
import { valueAt, withValue } from "../document/paths.ts";
import { parametersOf, type RuleFacts, type RuleNumber, type TextReading } from "../document/texts.ts";
import { withMethodView } from "../document/view.ts";
import { defaultTitle } from "../document/wording.ts";
import type { StartingPoint } from "../examples/rules.ts";
import type { Core } from "../workers/core.ts";
import { type Move, standInFor, withMethod } from "./moves.ts";

const facts = new WeakMap<Method, RuleFacts>();

/** What the core says of one rule of a checked document. */
export function factsOf(core: Core, experiment: Experiment, index: number): RuleFacts {
  const rule = experiment.methods[index] as Method;
  if (!facts.has(rule)) facts.set(rule, core.api.describeRule(core.open(computedPart(experiment)), index));
  return facts.get(rule) as RuleFacts;
}

/** The numbers that any rule of the experiment assigns. */
export function assignedNumbers(core: Core, experiment: Experiment): string[] {
  const names = experiment.methods.flatMap(({ text }, index) =>
    text === undefined ? [] : factsOf(core, experiment, index).assigned,
  );
  return [...new Set(names)];
}

/** The names that a rule can read from a problem. */
export function constantsOf(core: Core, { objective }: Experiment): string[] {
  if (typeof objective.text !== "string") return [];
  const { assigned, freeNames } = core.api.readText(objective.text, true);
  return [...assigned, ...freeNames].filter((name) => name !== "x" && name !== "f");
}

/** What a rule has had, so that a name or a call that is typed away and back finds its settings again. */
export type Settings = Pick<Method, "parameters" | "ranges" | "kinetic">;

/** `rule` in the place of a method, with a kinetic energy only if it calls one. */
function withRule(catalog: Catalog, before: Experiment, index: number, rule: Method, { called }: TextReading): Move {
  const usesKinetic = called.includes("k") || called.includes("gradk");
  const hasMatch = named(catalog.objective, before.objective.kind).matchedTex !== undefined;
  const needsStandIn = usesKinetic && !hasMatch && (rule.kinetic?.kind ?? "matched") === "matched";
  const kinetic = needsStandIn ? standInFor(before.objective) : usesKinetic ? rule.kinetic : undefined;
  const move = withMethod(before, index, { ...rule, kinetic });
  return needsStandIn ? { ...move, experiment: withMethodView(move.experiment, index, { standsIn: true }) } : move;
}

export function withRuleText(
  core: Core,
  before: Experiment,
  index: number,
  text: string,
  reading: TextReading,
  known: Settings = before.methods[index] as Method,
): Move {
  const parameters = parametersOf(reading, known.parameters ?? {}, constantsOf(core, before));
  const ranges = Object.entries(known.ranges ?? {}).filter(
    ([name]) => name === "eps" || Object.hasOwn(parameters, name),
  );
  const rule = {
    ...(before.methods[index] as Method),
    text,
    parameters,
    ranges: ranges.length > 0 ? Object.fromEntries(ranges) : undefined,
    kinetic: known.kinetic,
  };
  return withRule(core.catalog, before, index, rule, reading);
}

export function withStartingPoint(core: Core, before: Experiment, index: number, point: StartingPoint): Move {
  const { noise, schedule, kinetic } = before.methods[index] as Method;
  const rule = { ...point.method, label: point.title, noise, schedule, kinetic };
  const move = withRule(core.catalog, before, index, rule, core.api.readText(rule.text as string, false));
  return {
    ...move,
    experiment: withMethodView(move.experiment, index, { stepSizeBy: point.hasOwnStepSize ? "user" : "search" }),
  };
}

/** A built-in method as its own text, with the same results. A sweep over one of its numbers follows. */
export function asRule(core: Core, before: Experiment, index: number): Move {
  const { json, words } = core.api.methodAsRule(core.open(computedPart(before)), index);
  const { kind, label } = before.methods[index] as Method;
  const rule = { ...JSON.parse(json), label: label ?? `${defaultTitle(named(core.catalog.method, kind))}, as a rule` };
  const changes: string[] = [];
  const sweep = before.sweep?.map((axis) => {
    const [, owner, field = ""] = /^methods\.(\d+|\*)\.(\w+)$/.exec(axis.path) ?? [];
    if (!Object.hasOwn(words, field) || (owner !== "*" && Number(owner) !== index)) return axis;
    if (owner !== "*" || !before.methods.some((other, at) => at !== index && field in other))
      return { ...axis, path: `methods.${index}.parameters.${words[field]}` };
    changes.push(`The sweep goes on in the other methods, but does not vary this rule's ${words[field]}.`);
    return axis;
  });
  return { experiment: { ...before, methods: before.methods.with(index, rule), sweep }, changes, keepsStepSizes: true };
}

/** The rule with this value. Its slider's range is written down, so that it holds still, and grows to hold the value. */
export function withRuleNumber(rule: Method, { name, path, slider, hasRange }: RuleNumber, value: number): Method {
  const changed = withValue(rule, path, value);
  if (name === "eps" && (!hasRange || value <= 0)) return changed;
  return {
    ...changed,
    ranges: { ...rule.ranges, [name]: [Math.min(slider.low, value), Math.max(slider.high, value)] },
  };
}

/** The rule with this range, and the value moved into it. */
export function withRuleRange(rule: Method, { name, path }: RuleNumber, ends: [number, number]): Method {
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const value = Math.min(Math.max(valueAt(rule, path) as number, low), high);
  return { ...withValue(rule, path, value), ranges: { ...rule.ranges, [name]: [low, high] } };
}
