import type { JSX } from "preact";
import type { SweepAxis } from "../../lab/document/document.ts";
import { type NumberOfDocument, numbersOf, titleOfPath } from "../../lab/document/numbers-of.ts";
import { withView } from "../../lab/document/view.ts";
import { useLab } from "../state/lab.ts";
import { CheckField, NumberField, SelectField } from "./fields.tsx";

const FIRST_COUNT = 48;

/** The number's slider range, else some way about its value. */
function axisOver({ path, value, slider }: NumberOfDocument): SweepAxis {
  if (path === "seed") return { path, from: 1, to: FIRST_COUNT, count: FIRST_COUNT, scale: "linear" };
  if (slider) {
    const isCount = ["dimension", "steps", "replicates"].includes(path);
    return {
      path,
      from: slider.low,
      to: isCount ? Math.min(slider.high, 1000 * slider.low) : slider.high,
      count: isCount ? 12 : FIRST_COUNT,
      scale: slider.logarithmic ? "log" : "linear",
    };
  }
  const [from, to] = (value > 0 ? [value / 10, value * 10] : [value - 2, value + 2]).map((end) =>
    Number(end.toPrecision(12)),
  );
  return { path, from, to, count: FIRST_COUNT, scale: value > 0 ? "log" : "linear" };
}

function AxisRow({ index }: { index: number }): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { sweep = [] } = experiment;
  const axis = sweep[index];
  const numbers = numbersOf(lab.catalog, experiment);
  const put = (changed: SweepAxis | undefined): string | undefined => {
    const axes = sweep.toSpliced(index, 1, ...(changed ? [changed] : []));
    return lab.edit({
      experiment: { ...withView(experiment, { tab: "sweep" }), sweep: axes.length > 0 ? axes : undefined },
    });
  };
  const choices = [
    { name: "", title: index === 0 ? "Choose a number" : "Nothing else" },
    ...(axis && !numbers.some(({ path }) => path === axis.path)
      ? [{ name: axis.path, title: titleOfPath(lab.catalog, experiment, axis.path) }]
      : []),
    ...numbers.map(({ path, title, group }) => ({
      name: path,
      title: path.startsWith("methods") ? `${title} (${group})` : title,
      group,
    })),
  ];
  const choose = (path: string): string | undefined => {
    const number = numbers.find((other) => other.path === path);
    return put(number && axisOver(number));
  };
  return (
    <div class="options">
      <SelectField label={index === 0 ? "Sweep" : "and"} value={axis?.path ?? ""} choices={choices} onChange={choose} />
      {axis?.values && <p class="hint">over {axis.values.length} listed values</p>}
      {axis && !axis.values && (
        <>
          <NumberField label="from" value={axis.from as number} onChange={(from) => put({ ...axis, from })} />
          <NumberField label="to" value={axis.to as number} onChange={(to) => put({ ...axis, to })} />
          <NumberField
            label="values"
            whole
            value={axis.count as number}
            onChange={(count) => put({ ...axis, count })}
          />
          <CheckField
            label="Log scale"
            checked={axis.scale === "log"}
            onChange={(log) => lab.say(put({ ...axis, scale: log ? "log" : "linear" }) ?? "", true)}
          />
        </>
      )}
    </div>
  );
}

/** Sweeps to begin with, of which those are offered whose numbers the experiment has. */
const STARTERS = {
  "How much does the step size matter?": ["methods.*.stepSize"],
  "Which step sizes and dampings work together?": ["methods.0.stepSize", "methods.0.damping"],
};

export function SweepStarters(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const numbers = numbersOf(lab.catalog, experiment);
  return (
    <ul class="choices">
      {Object.entries(STARTERS).map(([question, paths]) => {
        const sweep = paths.flatMap((path) => numbers.filter((number) => number.path === path)).map(axisOver);
        const begin = (): void => lab.editOrSay({ experiment: { ...withView(experiment, { tab: "sweep" }), sweep } });
        return (
          sweep.length === paths.length && (
            <li key={question}>
              <button type="button" onClick={begin}>
                {question}
              </button>
            </li>
          )
        );
      })}
    </ul>
  );
}

export function SweepAxes(): JSX.Element {
  const { sweep } = useLab().experiment.value;
  return (
    <>
      <AxisRow index={0} />
      {sweep && <AxisRow index={1} />}
    </>
  );
}
