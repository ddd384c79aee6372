import type { JSX } from "preact";
import { FIGURE_SIZES, LONGEST_LABEL, retitled, type Titles, type View } from "../../lab/document/view.ts";
import type { Subject } from "../../lab/export/subject.ts";
import { axisTitlesOf } from "../../lab/export/svg.tsx";
import { hasMath, runsOf } from "../../lab/figures/label.ts";
import { Problem } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";

const NOT_SET = "The part between $ signs cannot be typeset on one line, so it is shown as typed.";

/** The size and the titles of an exported picture. Each key shows in the preview at once. */
export function FigureOptions({ subject }: { subject: Subject }): JSX.Element {
  const lab = useLab();
  const view = lab.view.value;
  const [x, y] = axisTitlesOf(subject) ?? [];
  const box = (label: string, part: keyof Titles, usual: string): JSX.Element => {
    const text = view.titles?.[subject.name]?.[part] ?? usual;
    const change = (typed: string): void =>
      lab.look(retitled(view, subject.name, { [part]: typed === usual ? undefined : typed }));
    return (
      <div>
        <label class="stack">
          {label}
          <input
            type="text"
            autocomplete="off"
            spellcheck={false}
            maxLength={LONGEST_LABEL}
            value={text}
            onInput={({ currentTarget }) => change(currentTarget.value.slice(0, LONGEST_LABEL))}
          />
        </label>
        {runsOf(text).some((run) => hasMath(run.text)) && <Problem text={NOT_SET} />}
      </div>
    );
  };
  return (
    <div class="figure-options">
      <fieldset>
        <legend>Size</legend>
        {Object.entries(FIGURE_SIZES).map(([size, title]) => (
          <label key={size} class="check">
            <input
              type="radio"
              name="size"
              checked={size === (view.size ?? "page")}
              onChange={() => lab.look({ size: size as View["size"] })}
            />
            {title}
          </label>
        ))}
      </fieldset>
      {box("Title", "title", lab.experiment.value.title ?? "")}
      {x !== undefined && box("Horizontal axis", "x", x)}
      {y !== undefined && box("Vertical axis", "y", y)}
      <p class="hint">
        Put mathematics between $ signs, as in $f(x_t) - f^*$. An empty box leaves that title out.{" "}
        {Object.values(view.titles?.[subject.name] ?? {}).some((text) => text !== undefined) && (
          <button
            type="button"
            class="link"
            onClick={() => lab.look({ titles: { ...view.titles, [subject.name]: {} } })}
          >
            Restore the usual titles
          </button>
        )}
      </p>
    </div>
  );
}
