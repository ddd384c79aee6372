import { computed, signal } from "@preact/signals";
import { type Palette, seriesColours } from "../figures/palette.ts";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const dark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  dark.value = darkQuery.matches;
});

/** The stylesheet's present colours, for drawing. */
export const theme = computed<Palette>(() => {
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    text: read("text"),
    muted: read("muted"),
    grid: read("grid"),
    surface: read("surface"),
    terrain: read("terrain"),
    font: style.fontFamily,
    colourOf: seriesColours(dark.value),
  };
});
