// The compact figure that goes in another page's frame.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { computedPart, type Experiment } from "../lab/document/document.ts";
import { stopsOf } from "../lab/document/typed-numbers.ts";
import { linkIfItFits } from "../lab/links/link.ts";
import { type EMBED_VIEWS, type EmbedControl, embedControls, withEmbeddedNumber } from "../lab/moves/embed-parts.ts";
import { isEditedExample } from "../lab/moves/example-caption.ts";
import { DimensionControl } from "./controls/dimension.tsx";
import { NumberField } from "./controls/fields.tsx";
import { KineticSlider } from "./controls/kinetic-slider.tsx";
import { NoiseControl } from "./controls/noise.tsx";
import { embeddedParts } from "./state/embedding.ts";
import { useLab } from "./state/lab.ts";
import { useJob } from "./state/use-job.ts";
import { Convergence } from "./views/convergence.tsx";
import { NoticeBar } from "./views/notice.tsx";
import { ResultsTable } from "./views/results.tsx";
import { Scenery } from "./views/scenery.tsx";
import { TimelineBar } from "./views/timeline.tsx";
import "./style/embedded.css";

const shows = (view: keyof typeof EMBED_VIEWS): boolean => embeddedParts.includes(view);

function Control({ control: { name, title, number } }: { control: EmbedControl }): JSX.Element {
  const lab = useLab();
  if (name === "kinetic") return <KineticSlider />;
  if (!number) return name === "noise" ? <NoiseControl levelOnly /> : <DimensionControl />;
  return (
    <div>
      <NumberField
        label={title}
        value={number.value}
        whole={number.isWhole}
        stops={number.slider && stopsOf(number.slider, number.isWhole)}
        onChange={(value) => lab.edit(withEmbeddedNumber(lab.catalog, lab.experiment.value, name, value))}
      />
    </div>
  );
}

/** A link to the full lab, with the reader's changes. A table that came in the frame's address goes along. */
function WayOut({ experiment }: { experiment: Experiment }): JSX.Element {
  const { pool } = useLab();
  const base = Object.assign(new URL(location.href), { search: "" }).href;
  const link = useJob(JSON.stringify(experiment), () => linkIfItFits(base, pool.data.attach(experiment)));
  return (
    <a href={link.value ?? base} target="_blank" rel="noopener" aria-busy={!link.isCurrent}>
      Open in Hamiltonian Descent Lab
    </a>
  );
}

export function Embedded(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const original = useMemo(() => experiment, []);
  // A link that could not be opened leaves the opening example in the lab, which must not pass for the author's figure.
  const problem = useMemo(() => {
    if (lab.tableRequest.value) return "This figure needs a table that its link leaves out.";
    return lab.notice.value?.isError && lab.notice.value.text;
  }, []);
  if (problem) {
    return (
      <p class="fatal" role="alert">
        {problem}
      </p>
    );
  }
  const controls = embedControls(lab.catalog, experiment).filter(({ name }) => embeddedParts.includes(name));
  const hasCaption = shows("caption") && original.title !== undefined;
  return (
    <main class="embedded">
      <h1 class={hasCaption ? undefined : "unseen"}>{original.title ?? "Hamiltonian Descent Lab"}</h1>
      {shows("caption") && original.notes && (
        <p class={isEditedExample(experiment) ? "hint keeps-room" : "hint"}>{original.notes}</p>
      )}
      <div class="charts">
        {shows("landscape") && <Scenery />}
        <Convergence />
      </div>
      {shows("timeline") && <TimelineBar />}
      <div class="picked">
        {controls.map((control) => (
          <Control key={control.name} control={control} />
        ))}
      </div>
      {shows("results") && <ResultsTable />}
      <footer>
        {computedPart(original) !== lab.computedText.value && (
          <button type="button" class="link" onClick={() => lab.load(JSON.stringify(original))}>
            Reset
          </button>
        )}
        <WayOut experiment={experiment} />
      </footer>
      <NoticeBar />
    </main>
  );
}
