import { computed, signal } from "@preact/signals";

/** The number of --series colours in style/theme.css. Past it, colours repeat with dashes. */
const COLOURS = 8;
const DASHES = [[], [7, 4], [2, 3]];

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const dark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  dark.value = darkQuery.matches;
});

export interface Theme {
  isDark: boolean;
  text: string;
  muted: string;
  grid: string;
  surface: string;
  font: string;
  colourOf(colour: number): string;
}

/** The stylesheet's colours, for drawing on a canvas. */
export const theme = computed<Theme>(() => {
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  const series = Array.from({ length: COLOURS }, (_, index) => read(`series-${index}`));
  return {
    isDark: dark.value,
    text: read("text"),
    muted: read("muted"),
    grid: read("grid"),
    surface: read("surface"),
    font: style.fontFamily,
    colourOf: (colour) => series[colour % COLOURS] as string,
  };
});

export function cssColour(colour: number): string {
  return `var(--series-${colour % COLOURS})`;
}

export function dashOf(colour: number): number[] {
  return DASHES[Math.floor(colour / COLOURS) % DASHES.length] as number[];
}
