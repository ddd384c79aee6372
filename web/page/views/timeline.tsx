import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { formatCount } from "../../lab/document/wording.ts";
import { useLab } from "../state/lab.ts";
import { Icon, IconButton } from "../ui/icon.tsx";

/** The buttons for single steps come with a pause, or stay throughout if the timeline is `stepwise`. */
export function TimelineBar({ stepwise }: { stepwise?: boolean }): JSX.Element {
  const { timeline } = useLab();
  const [step, end, playing] = [timeline.step.value, timeline.end.value, timeline.playing.value];
  const play = useRef<HTMLButtonElement>(null);
  // They wait for the end of a drag, so that the slider keeps its length under the hand.
  const [held, setHeld] = useState<boolean>();
  const hasSteppers = held ?? (stepwise || (step !== undefined && !playing));
  const showWhole = (): void => {
    timeline.pauseAt(undefined);
    play.current?.focus();
  };
  return (
    <section class={step === undefined ? "timeline is-whole" : "timeline"} aria-label="Timeline">
      <button
        type="button"
        class="primary play"
        ref={play}
        onClick={() => (playing ? timeline.pauseAt(step) : timeline.play())}
      >
        <Icon name={playing ? "pause" : "play"} />
        {playing ? "Pause" : "Play"}
      </button>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={end}
        value={step ?? end}
        onInput={({ currentTarget }) => timeline.pauseAt(currentTarget.valueAsNumber)}
        onPointerDown={() => setHeld(hasSteppers)}
        onPointerUp={() => setHeld(undefined)}
        onPointerCancel={() => setHeld(undefined)}
      />
      <span class="position">{step === undefined ? `${formatCount(end)} steps` : `step ${formatCount(step)}`}</span>
      {hasSteppers && (
        <>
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
          <IconButton icon="close" label="Show the whole run" disabled={step === undefined} onClick={showWhole} />
        </>
      )}
    </section>
  );
}
