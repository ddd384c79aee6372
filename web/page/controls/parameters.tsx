// Controls made from the catalog's descriptions.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Family, freshKind, type Kind, named, type Parameter } from "../../lab/document/catalog.ts";
import type { Kinded, Value } from "../../lab/document/document.ts";
import { hasRows } from "../../lab/document/problems.ts";
import { exactText, parseList, stopsOf } from "../../lab/document/typed-numbers.ts";
import { useLab } from "../state/lab.ts";
import { BoxField, type Change, CheckField, NumberField, SelectField } from "./fields.tsx";

interface FieldProps<T extends Value> {
  parameter: Parameter;
  value: T;
  onChange: Change<Value>;
}

/** More coordinates than anyone edits in a box. */
const LONGEST_SHOWN_POINT = 1000;

function NumberParameter({ parameter, value, onChange }: FieldProps<number | undefined>): JSX.Element {
  const { label, symbol, help, slider, type, optional, initial } = parameter;
  const stops = useMemo(() => slider && stopsOf(slider, type === "whole"), [slider, type]);
  return (
    <>
      {optional && (
        <CheckField
          label={label}
          help={help}
          checked={value !== undefined}
          onChange={(on) => onChange(on ? initial : undefined)}
        />
      )}
      {value !== undefined && (
        <NumberField {...{ label, symbol, help, value, stops, onChange }} whole={type === "whole"} />
      )}
    </>
  );
}

function PointParameter({ parameter: { label, help }, value, onChange }: FieldProps<number[]>): JSX.Element {
  const text =
    value.slice(0, LONGEST_SHOWN_POINT).map(exactText).join(", ") + (value.length > LONGEST_SHOWN_POINT ? ", …" : "");
  return <BoxField wide label={label} help={help} text={text} onEnter={(typed) => onChange(parseList(typed))} />;
}

function KindParameter({ parameter, value, onChange }: FieldProps<Kinded | undefined>): JSX.Element {
  const { catalog, experiment } = useLab();
  const { label, symbol, help, family } = parameter;
  const hasData = hasRows(catalog, experiment.value.objective);
  const kinds: Kind[] = catalog[family as Family].filter(({ needsData }) => hasData || !needsData);
  const kind = value && named(kinds, value.kind);
  const choose = (name: string): string | undefined => {
    if (!name) return onChange(undefined);
    return onChange(
      name === "point" ? { kind: name, x: Array(experiment.value.dimension).fill(1) } : freshKind(named(kinds, name)),
    );
  };
  const choices = family === "noise" ? [{ name: "", title: "As the experiment" }, ...kinds] : kinds;
  return (
    <>
      <SelectField {...{ label, symbol, help, choices }} value={value?.kind ?? ""} onChange={choose} />
      {kind && <ParameterFields parameters={kind.parameters} object={value} onChange={onChange} />}
    </>
  );
}

export function ParameterField({ parameter, value, onChange }: FieldProps<Value>): JSX.Element | null {
  const { label, help, longest } = parameter;
  switch (parameter.type) {
    case "real":
    case "whole":
      return <NumberParameter {...{ parameter, onChange }} value={value as number | undefined} />;
    case "flag":
      return <CheckField {...{ label, help, onChange }} checked={value === true} />;
    case "text":
      return (
        <BoxField
          wide
          {...{ label, help, longest }}
          text={String(value ?? "")}
          onEnter={(text) => onChange(text || undefined)}
        />
      );
    case "vector":
      return <PointParameter {...{ parameter, onChange }} value={value as number[]} />;
    case "choice":
      return (
        <SelectField
          {...{ label, help, onChange }}
          value={value as string}
          choices={(parameter.choices ?? []).map((name) => ({ name, title: name }))}
        />
      );
    // Only formulas, regressions and networks have these, and their own controls show them.
    case "names":
    case "wholes":
    case "data":
    case "numbers":
    case "real-or-text":
      return null;
    case "kind":
      return <KindParameter {...{ parameter, onChange }} value={value as Kinded | undefined} />;
  }
}

interface FieldsProps<T> {
  parameters: Parameter[];
  object: T;
  onChange: Change<T>;
}

export function ParameterFields<T extends object>({ parameters, object, onChange }: FieldsProps<T>): JSX.Element[] {
  return parameters.map((parameter) => (
    <ParameterField
      key={parameter.name}
      parameter={parameter}
      value={(object as Record<string, Value>)[parameter.name]}
      onChange={(value) => onChange({ ...object, [parameter.name]: value })}
    />
  ));
}
