import type { JSX } from "preact";
import { formatCount } from "../../lab/document/wording.ts";
import { useLab } from "../state/lab.ts";
import { IconButton } from "../ui/icon.tsx";

export function TimelineBar(): JSX.Element {
  const { timeline } = useLab();
  const [step, end, playing] = [timeline.step.value, timeline.end.value, timeline.playing.value];
  return (
    <section class={step === undefined ? "timeline is-whole" : "timeline"} aria-label="Timeline">
      <IconButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        onClick={() => (playing ? timeline.pauseAt(step) : timeline.play())}
      />
      <IconButton
        icon="back"
        label="One step back"
        disabled={step === 0}
        onClick={() => timeline.pauseAt((step ?? end) - 1)}
      />
      <IconButton
        icon="forward"
        label="One step on"
        disabled={step === end}
        onClick={() => timeline.pauseAt(step === undefined ? 0 : step + 1)}
      />
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={end}
        value={step ?? end}
        onInput={({ currentTarget }) => timeline.pauseAt(currentTarget.valueAsNumber)}
      />
      <span class="position">{step === undefined ? `${formatCount(end)} steps` : `step ${formatCount(step)}`}</span>
      <IconButton
        icon="close"
        label="Show the whole run"
        disabled={step === undefined}
        onClick={() => timeline.pauseAt(undefined)}
      />
    </section>
  );
}
