const BAR_LENGTH = 30;
const FIRST_DRAW_MS = 300;
const REDRAW_MS = 100;

export interface ProgressBar {
  update(share: number): void;
  clear(): void;
}

/** A bar on standard error, shown only on a terminal and only once the work has taken a moment. */
export function progressBar(): ProgressBar {
  let nextDraw = performance.now() + FIRST_DRAW_MS;
  let visible = false;
  return {
    update(share) {
      if (!process.stderr.isTTY || performance.now() < nextDraw) return;
      nextDraw = performance.now() + REDRAW_MS;
      visible = true;
      const bar = "█".repeat(Math.round(share * BAR_LENGTH)).padEnd(BAR_LENGTH, "░");
      process.stderr.write(`\r${bar} ${Math.floor(share * 100)}%`);
    },
    clear() {
      if (visible) process.stderr.write("\r\x1b[K");
      visible = false;
    },
  };
}
