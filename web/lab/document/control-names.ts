// The core names a field by its path, which suits the command line. The page names it as its control is labelled.
import type { Catalog, Kind, Parameter } from "./catalog.ts";
import type { Kinded } from "./document.ts";
import { valueAt } from "./paths.ts";

const SWEEP_CONTROLS: Record<string, string> = {
  path: "The swept number",
  from: "“from”",
  to: "“to”",
  count: "The number of values",
  values: "The list of values",
  scale: "The scale",
};

const WHOLE_PARTS: Record<string, string> = {
  document: "The file",
  methods: "The list of methods",
  sweep: "The sweep",
  objective: "Function",
  "objective.expression": "The formula",
  "noise.variance": "Noise variance",
};

/** Problems that go on from their subject, such as "must be above 0". */
const PREDICATE = /^(must|is|has|needs|names|holds|give|cannot) /;

const capitalized = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

function methodAt(catalog: Catalog, document: object, index: string): string {
  const methods = valueAt(document, "methods");
  if (index === "*") return "every method";
  const { kind, label } = Object(valueAt(document, `methods.${index}`)) as Kinded;
  const title = typeof label === "string" ? label : catalog.method.find(({ name }) => name === kind)?.title;
  const isClear = title && (label || (methods as Kinded[]).filter((other) => other?.kind === kind).length === 1);
  return isClear ? `“${title}”` : `method ${Number(index) + 1}`;
}

/** The name of the control at a path. The document may be anything, as it is one that was refused. */
function controlAt(catalog: Catalog, document: object, path: string): string {
  if (Object.hasOwn(WHOLE_PARTS, path)) return WHOLE_PARTS[path] as string;
  const keys = path.split(".");
  if (keys[0] === "sweep") {
    const axis = `the sweep's ${keys[1] === "0" ? "first" : "second"} axis`;
    return keys[2] ? `${SWEEP_CONTROLS[keys[2]] ?? `“${keys[2]}”`} of ${axis}` : capitalized(axis);
  }
  const parametersAt = (kinds: Kind[], length: number): Parameter[] => {
    const kind = valueAt(document, [...keys.slice(0, length), "kind"].join("."));
    return (kinds.find(({ name }) => name === kind) ?? { parameters: kinds.flatMap((any) => any.parameters) })
      .parameters;
  };
  const isOfMethod = keys[0] === "methods";
  const names = isOfMethod ? [methodAt(catalog, document, keys[1] as string)] : [];
  let parameters = isOfMethod ? [...parametersAt(catalog.method, 2), ...catalog.everyMethod] : catalog.document;
  for (let at = isOfMethod ? 2 : 0; at < keys.length; at++) {
    const key = keys[at] as string;
    const { label, family, type } = parameters.find(({ name }) => name === key) ?? {};
    if (type === "numbers" && at + 1 < keys.length) names.push(`the parameter ${keys[++at]}`);
    else if (/^\d+$/.test(key)) names.push(`entry ${Number(key) + 1}`);
    // A kind is chosen by its owner's control, and a function's parameters stand right below that.
    else if (key !== "kind" && (key !== "objective" || keys[1] === "kind")) names.push(label || `“${key}”`);
    parameters = family ? parametersAt(catalog[family], at + 1) : [];
  }
  const [own = "", ...owners] = names.reverse();
  return [
    capitalized(own),
    ...owners.map((name) => name.replace(/^[A-Z]/, (first) => `the ${first.toLowerCase()}`)),
  ].join(" of ");
}

/** A refusal of a file that is not JSON, without the parser's own words. Any other stays as it is. */
export function withoutParserText(message: string): string {
  const [, line] = /is not valid JSON.*\bline (\d+)/s.exec(message) ?? [];
  return message.replace(
    /\w+: is not valid JSON.*/s,
    `The file is not valid JSON${line ? ` at line ${line}` : ""}. It may be cut off, damaged or of another kind.`,
  );
}

/** A refusal in the page's words. `document` is what was refused, where that is at hand. */
export function inPageWords(catalog: Catalog, message: string, document: unknown = {}): string {
  const [, path, problem] =
    /^(sweep, cell \[[\d, ]+\]|[a-z]\w*(?:\.[^\s.:]+)*): (.*)/s.exec(withoutParserText(message)) ?? [];
  if (path === undefined || problem === undefined) return withoutParserText(message);
  if (path.startsWith("sweep, cell"))
    return `The sweep reaches a value that is not possible. ${inPageWords(catalog, problem, document)}`;
  if (path === "version" || path === "engine") {
    if (!PREDICATE.test(problem)) return capitalized(problem);
  }
  const [, task, inTask] = /^tasks\.(\d+)\.(.*)/s.exec(message) ?? [];
  if (inTask)
    return `Task ${Number(task) + 1}: ${inPageWords(catalog, inTask.replace(/^(experiment|solution)\./, ""))}`;
  const plain = problem
    .replace(/^".*" names no number of the document.*/s, "is not a number of this experiment.")
    .replace(/^names a number that the first axis already sweeps/, "is already swept by the first axis")
    .replace(/^([\w-]+)(?: \(methods\.\d+\))?(?= (needs|has|keeps|takes|draws) )/, (all, kind) => {
      const title = [...catalog.objective, ...catalog.method, ...catalog.noise].find(
        ({ name }) => name === kind,
      )?.title;
      return title ?? all;
    });
  return `${controlAt(catalog, Object(document), path)}${PREDICATE.test(plain) ? " " : ": "}${plain}`;
}
