// Names for the parts of the catalog, which wasm/experiment/describe.hpp defines.
import type { MainModule } from "#core";
import type { Kinded } from "./document.ts";

export type Catalog = ReturnType<MainModule["describeCatalog"]>;
export type Kind = Catalog["kinetic"][number];
export type Dimensions = Catalog["objective"][number]["dimensions"];
export type Parameter = Kind["parameters"][number];
export type Family = NonNullable<Parameter["family"]>;
export type Slider = NonNullable<Parameter["slider"]>;

export function named<T extends { name: string }>(list: readonly T[], name: string): T {
  const found = list.find((item) => item.name === name);
  if (!found) throw new Error(`The catalog has no "${name}".`);
  return found;
}

/** A new object of this kind, with each number that has no default at the value the page starts it at. */
export function freshKind(kind: Kind): Kinded {
  const required = kind.parameters.filter(({ optional, initial }) => !optional && initial !== undefined);
  return { kind: kind.name, ...Object.fromEntries(required.map(({ name, initial }) => [name, initial])) };
}

/** `kind` may be anything, as the document has not been checked yet. */
export function takesData(catalog: Catalog, kind: unknown): boolean {
  return catalog.objective.some(
    ({ name, parameters }) => name === kind && parameters.some(({ type }) => type === "data"),
  );
}
