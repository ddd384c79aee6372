import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { named } from "../../lab/document/catalog.ts";
import type { Method } from "../../lab/document/document.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { suitsPenalty } from "../../lab/document/problems.ts";
import { type MethodView, withMethodView } from "../../lab/document/view.ts";
import { methodNames } from "../../lab/document/wording.ts";
import { remarksOf } from "../../lab/figures/convergence.ts";
import { withDuplicate, withNewMethod, withoutMethod } from "../../lab/moves/moves.ts";
import { withChoosers } from "../../lab/moves/step-sizes.ts";
import { useLab } from "../state/lab.ts";
import { focusNeighbour } from "../ui/focus.ts";
import { IconButton } from "../ui/icon.tsx";
import { Label } from "../ui/labels.tsx";
import { lazy } from "../ui/lazy.tsx";
import { linkButton } from "../ui/link-button.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { List } from "./fields.tsx";

const MethodEditor = lazy(async () => (await import("./method-editor.tsx")).MethodEditor);

interface CardProps {
  index: number;
  name: string;
  view: MethodView;
  /** A rule that has just been added opens for writing. */
  isNew: boolean;
}

function MethodCard({ index, name, view, isNew }: CardProps): JSX.Element {
  const lab = useLab();
  const id = useId();
  const [open, setOpen] = useState(isNew);
  const experiment = lab.experiment.value;
  const method = experiment.methods[index] as Method;
  const figures = named(lab.catalog.method, method.kind)
    .parameters.filter(({ name, type, symbol }) => type === "real" && symbol && method[name] !== undefined)
    .slice(0, 2)
    .map(({ name, symbol }) => `${symbol} ${showNumber(method[name] as number)}`);
  if (method.label) figures.unshift(named(lab.catalog.method, method.kind).title);
  else if (method.kinetic)
    figures.push(`k\u00a0${method.kinetic.kind.replace("separable-", "").replace("-", "\u00a0")}`);
  return (
    <li class={view.hidden ? "method is-hidden" : "method"} aria-label={name}>
      <div class="method-head">
        <button
          type="button"
          class="method-name"
          aria-expanded={open}
          aria-controls={id}
          onClick={() => setOpen(!open)}
        >
          <Swatch colour={view.colour} />
          <span>
            <b>
              <Label text={name} />
            </b>
            <small>{figures.join(" · ")}</small>
          </span>
        </button>
        {open && (
          <>
            <IconButton
              icon={view.hidden ? "hidden" : "shown"}
              label={`${view.hidden ? "Show" : "Hide"} ${name}`}
              onClick={() => lab.edit({ experiment: withMethodView(experiment, index, { hidden: !view.hidden }) })}
            />
            <IconButton
              icon="copy"
              label={`Duplicate ${name}`}
              disabled={experiment.methods.length >= lab.catalog.mostMethods}
              onClick={() => lab.edit(withDuplicate(experiment, index))}
            />
            <IconButton
              icon="remove"
              label={`Remove ${name}`}
              disabled={experiment.methods.length === 1}
              onClick={() => {
                focusNeighbour();
                lab.edit(withoutMethod(experiment, index));
              }}
            />
          </>
        )}
      </div>
      <div id={id}>{open && <MethodEditor index={index} method={method} isNew={isNew} />}</div>
    </li>
  );
}

export function MethodsControl(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const names = methodNames(lab.catalog, experiment, showNumber);
  const views = lab.view.value.methods;
  const written = useRef<number | undefined>(undefined);
  const results = lab.view.value.lesson ? undefined : lab.results.value;
  const diverged = views.flatMap(({ stepSizeBy = "user" }, index) => {
    const result = results?.methods[index];
    return stepSizeBy === "user" && result && remarksOf(result, results.experiment.replicates).divergence
      ? [index]
      : [];
  });
  return (
    <section class="stack" aria-label="Methods">
      <h2>Methods</h2>
      <ul class="methods">
        {views.map((view, index) => (
          <MethodCard
            key={views.findIndex(({ colour }) => colour === view.colour) === index ? view.colour : -1 - index}
            index={index}
            name={names[index] as string}
            view={view}
            isNew={index === written.current && experiment.methods[index]?.kind === "rule"}
          />
        ))}
      </ul>
      {diverged.length > 0 && (
        <p class="hint links">
          {linkButton("Find step sizes for the methods that diverge", () =>
            lab.edit({
              experiment: withChoosers(experiment, (by, index) => (diverged.includes(index) ? "search" : by)),
            }),
          )}
        </p>
      )}
      <List
        class="add"
        aria-label="Add or write one"
        prompt="+ Add or write one"
        value=""
        disabled={views.length >= lab.catalog.mostMethods}
        choices={[
          { name: "rule", title: "Write your own", waitsForEnter: true },
          ...lab.catalog.method
            .filter(({ name }) => name !== "rule" && suitsPenalty(lab.catalog, experiment, name))
            .map(({ name, title, parameters }) => ({
              name,
              title,
              group: parameters.some((parameter) => parameter.name === "kinetic")
                ? "Hamiltonian descent"
                : "Other methods",
              waitsForEnter: true,
            })),
        ]}
        onChoose={(name) => {
          written.current = views.length;
          lab.editOrSay(withNewMethod(lab.catalog, experiment, name));
        }}
      />
    </section>
  );
}
