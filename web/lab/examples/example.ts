import type { Experiment } from "../document/document.ts";

/** A document whose defaults are left to the core. */
export type Draft = Partial<Experiment> & Pick<Experiment, "objective" | "methods">;

export interface Panel {
  label: string;
  document: Draft;
}

export interface Example {
  id: string;
  title: string;
  /** What it answers, which heads its card. Absent where the title is that question. */
  question?: string;
  /** Two sentences on what to see. tests/web/examples.test.ts checks each claim. */
  notes: string;
  panels: Panel[];
  columns?: number;
  /** The panel that opens first. */
  first?: number;
}

export function exampleText({ id, title, notes, panels, first = 0 }: Example, panel = first): string {
  const { label, document } = panels[panel] as Panel;
  return JSON.stringify({
    ...document,
    title: label ? `${title}: ${label}` : title,
    notes,
    view: { ...document.view, example: id, panels: panels.length },
  });
}
