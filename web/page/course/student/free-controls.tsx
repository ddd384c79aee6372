// Only the free controls are shown, so there is nothing to lock.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Allowed } from "../../../lab/course/assignment.ts";
import { freeRuleOf } from "../../../lab/course/rule-limits.ts";
import { allowsKinetic, allowsMethod } from "../../../lab/course/settings.ts";
import { freshKind, named } from "../../../lab/document/catalog.ts";
import type { Kinded, Method } from "../../../lab/document/document.ts";
import { type NumberOfDocument, numbersOf } from "../../../lab/document/numbers-of.ts";
import { valueAt, withValue } from "../../../lab/document/paths.ts";
import { showNumber } from "../../../lab/document/powers.ts";
import { stopsOf } from "../../../lab/document/typed-numbers.ts";
import { methodNames } from "../../../lab/document/wording.ts";
import { type Change, NumberField, SelectField } from "../../controls/fields.tsx";
import { KineticControl } from "../../controls/kinetic.tsx";
import { ParameterField, ParameterFields } from "../../controls/parameters.tsx";
import { SuggestionDialog } from "../../controls/suggestion.tsx";
import { useLab } from "../../state/lab.ts";
import type { Attempt } from "./attempt.ts";

function FreeNumber({ number, onChange }: { number: NumberOfDocument; onChange: Change<number> }): JSX.Element {
  const { title, value, slider, isWhole } = number;
  const stops = useMemo(() => slider && stopsOf(slider, isWhole), [slider]);
  return <NumberField label={title} whole={isWhole} {...{ value, stops, onChange }} />;
}

function FreeMethod({
  index,
  allow,
  onChange,
}: {
  index: number;
  allow: Allowed;
  onChange: Change<Kinded>;
}): JSX.Element {
  const { catalog, experiment } = useLab();
  const method = experiment.value.methods[index] as Method;
  const { parameters } = named(catalog.method, method.kind);
  const energy = parameters.find(({ name }) => name === "kinetic");
  const choose = (name: string): string | undefined => {
    const kind = named(catalog.method, name);
    const first = catalog.kinetic.find((other) => other.name !== "matched" && allowsKinetic(allow, other.name));
    const kinetic = method.kinetic ?? (first ? freshKind(first) : { kind: "matched" });
    const kept: Kinded = { ...method, kinetic };
    const carried = kind.parameters.filter((other) => kept[other.name] !== undefined);
    return onChange({
      ...freshKind(kind),
      ...Object.fromEntries(carried.map((other) => [other.name, kept[other.name]])),
    });
  };
  return (
    <>
      <SelectField
        label="Method"
        value={method.kind}
        choices={catalog.method.filter(({ name }) => allowsMethod(allow, name))}
        onChange={choose}
      />
      <ParameterFields
        parameters={parameters.filter((other) => other !== energy)}
        object={method}
        onChange={onChange}
      />
      {energy && method.kinetic && (
        <KineticControl
          index={index}
          parameter={energy}
          kinetic={method.kinetic}
          onChange={(kinetic) => onChange({ ...method, kinetic })}
        />
      )}
    </>
  );
}

function FreeControl({ path, allow }: { path: string; allow: Allowed }): JSX.Element {
  const lab = useLab();
  const { catalog } = lab;
  const experiment = lab.experiment.value;
  const onChange = (value: unknown): string | undefined =>
    lab.edit({ experiment: withValue(lab.experiment.value, path, value) });
  const number = numbersOf(catalog, experiment).find((other) => other.path === path);
  if (number) return <FreeNumber number={number} onChange={onChange} />;
  const value = valueAt(experiment, path) as Kinded;
  if (path === "start") return <ParameterField parameter={named(catalog.document, path)} {...{ value, onChange }} />;
  const [, at, field] = path.split(".");
  const index = Number(at);
  if (!field) return <FreeMethod {...{ index, allow, onChange }} />;
  const parameter = named(named(catalog.method, (experiment.methods[index] as Method).kind).parameters, field);
  if (field === "kinetic") return <KineticControl {...{ index, parameter, onChange }} kinetic={value} />;
  return <ParameterField {...{ parameter, value, onChange }} />;
}

export function FreeControls({ attempt }: { attempt: Attempt }): JSX.Element | null {
  const lab = useLab();
  const [isSuggesting, setSuggesting] = useState(false);
  const free = attempt.task.free.filter((path) => path !== freeRuleOf(attempt.task));
  const { allow } = attempt.assignment;
  const names = methodNames(lab.catalog, lab.experiment.value, showNumber);
  const ownerOf = (path = ""): string | undefined =>
    names.length > 1 ? names[Number(/^methods\.(\d+)/.exec(path)?.[1])] : undefined;
  if (free.length === 0) return null;
  const paths = free.toSorted((a, b) => (ownerOf(a) ?? "").localeCompare(ownerOf(b) ?? ""));
  return (
    <section class="stack free-controls" aria-label="Your controls">
      {paths.map((path, at) => (
        <div key={path} class="stack">
          {ownerOf(path) !== ownerOf(paths[at - 1]) && <h3>{ownerOf(path)}</h3>}
          <FreeControl path={path} allow={allow} />
        </div>
      ))}
      <p class="hint links">
        <button type="button" class="link" onClick={() => attempt.reset()}>
          Back to the starting values
        </button>
        {allow.tools.includes("suggestion") && free.some((path) => /^methods\.\d+(\.kinetic)?$/.test(path)) && (
          <button type="button" class="link" onClick={() => setSuggesting(true)}>
            Suggest a kinetic energy
          </button>
        )}
      </p>
      {isSuggesting && <SuggestionDialog onClose={() => setSuggesting(false)} />}
    </section>
  );
}
