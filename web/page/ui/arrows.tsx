import type { JSX } from "preact";

/** To the right, and down. */
export type Direction = [number, number];

const ARROWS: Record<string, Direction> = {
  ArrowLeft: [-1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/** Calls back if the key is an arrow, which then does not scroll the page. Alt with an arrow stays Back and Forward. */
export function onArrow(event: KeyboardEvent, move: (direction: Direction) => void): void {
  const direction = ARROWS[event.key];
  if (!direction || event.altKey || event.metaKey) return;
  event.preventDefault();
  move(direction);
}

/** The same moves for someone who has no keyboard and cannot drag. */
export function ArrowButtons({ verb, onMove }: { verb: string; onMove(direction: Direction): void }): JSX.Element {
  return (
    <div class="chart-buttons">
      {Object.entries(ARROWS).map(([key, direction], at) => {
        const label = `${verb} ${key.slice(5).toLowerCase()}`;
        return (
          <button
            key={key}
            type="button"
            class="icon-button"
            title={label}
            aria-label={label}
            onClick={() => onMove(direction)}
          >
            {"←↑↓→"[at]}
          </button>
        );
      })}
    </div>
  );
}
