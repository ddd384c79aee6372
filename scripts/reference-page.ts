// The parts of the manual that are written from the core's own descriptions.
import type { Catalog, Kind, Parameter } from "../web/lab/document/catalog.ts";
import type { Core } from "../web/lab/workers/core.ts";

function table(heads: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [heads, heads.map(() => "---"), ...rows].map(line).join("\n");
}

function whenAbsent({ type, fallback, optional }: Parameter): string {
  if (fallback === undefined) return optional ? "optional" : "required";
  return `\`${type === "flag" ? fallback === 1 : fallback}\``;
}

function fieldsTable(parameters: Parameter[]): string {
  const rows = parameters.map((field) => [
    `\`${field.name}\` ${field.symbol}`.trim(),
    field.allowed,
    whenAbsent(field),
    field.help,
  ]);
  return table(["Field", "Allowed", "When absent", "Meaning"], rows);
}

/** Fields that several kinds share are described once, under the table. */
function family(heading: string, kinds: Kind[], field = "kind"): string {
  const all = kinds.flatMap((kind) =>
    kind.parameters.map((parameter) => ({ kind, parameter, key: JSON.stringify(parameter) })),
  );
  const distinct = all.filter(({ key }, index) => all.findIndex((other) => other.key === key) === index);
  const described = distinct.map(({ parameter, key }) => {
    const isAmbiguous = distinct.filter((other) => other.parameter.name === parameter.name).length > 1;
    const owners = all.filter((other) => other.key === key).map(({ kind }) => `\`${kind.name}\``);
    return isAmbiguous && owners.length < 4
      ? { ...parameter, help: `In ${owners.join(", ")}. ${parameter.help}` }
      : parameter;
  });
  const rows = kinds.map(({ name, tex, help, parameters }) => [
    `\`${name}\``,
    parameters.map((parameter) => `\`${parameter.name}\``).join(", "),
    `${tex ? `$\`${tex.replaceAll("\\|", "\\Vert ").replaceAll("|", "\\vert ")}\`$<br>` : ""}${help}`,
  ]);
  return `## ${heading}\n\n${table([`\`${field}\``, "Fields", "What it is"], rows)}\n\n${fieldsTable(described)}`;
}

function methodTexts({ method }: Catalog): string {
  const texts = method
    .filter(({ text }) => text)
    .map(({ name, text }) => `### ${name}\n\n\`\`\`\n${text?.trim()}\n\`\`\``);
  const lead =
    "These [texts](language.md) are what the lab runs. They call a field by its name or its symbol, so `gamma` is γ, the " +
    "damping. A line that begins with `[name]` runs only if that field is set, and one with `[not name]` only if it is not.";
  return ["## The methods as rules", lead, ...texts].join("\n\n");
}

export function referencePage(catalog: Catalog): string {
  const parts = [
    "# Catalog\n\nEvery field and kind of [the experiment document](format.md). `npm run docs` writes this page from the code.",
    `## The document\n\n${fieldsTable(catalog.document)}`,
    family("Objectives", catalog.objective),
    family("Methods", catalog.method),
    `Every method also takes:\n\n${fieldsTable(catalog.everyMethod)}`,
    methodTexts(catalog),
    family("Penalties", catalog.penalty),
    family("Kinetic energies", catalog.kinetic),
    family("Schedules", catalog.schedule),
    family("Noise", catalog.noise),
    family("Starts", catalog.start),
    family("Generated data sets", catalog.generated, "name"),
  ];
  return `${parts.join("\n\n")}\n`;
}

/** docs/reference/language.md, with the functions that end it written anew. */
export function languagePage(page: string, { api }: Core): string {
  const [ofRules = [], ofProblems = []] = [false, true].map((isProblem) =>
    api.vocabulary(isProblem).filter(({ kind }) => kind === "function"),
  );
  const has = (words: typeof ofRules, name: string): boolean => words.some((word) => word.name === name);
  const all = [...ofRules, ...ofProblems.filter(({ name }) => !has(ofRules, name))];
  const elementwise = all.filter(({ name, help }) => help.startsWith(`Applies ${name} `));
  const rows = all
    .filter((word) => !elementwise.includes(word))
    .map(({ name, arguments: given, help }) => [
      `\`${name}(${given})\``,
      `${has(ofRules, name) ? "" : "Only in a problem. "}${has(ofProblems, name) ? "" : "Only in a rule. "}${help}`,
    ]);
  const names = elementwise.map(({ name }) => `\`${name}\``).join(", ");
  const last = "writes this section from the code.\n";
  return `${page.split(last)[0]}${last}\n${table(["Function", "Meaning"], rows)}\n\nThese work on each entry: ${names}.\n`;
}
