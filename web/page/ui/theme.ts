import { computed, signal } from "@preact/signals";
import { groundShades, type Palette, seriesColours } from "../../lab/figures/palette.ts";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const dark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  dark.value = darkQuery.matches;
});

// A canvas does not paint its text again when a face arrives, so the theme is made anew then.
const facesLoaded = signal(0);
document.fonts.addEventListener("loadingdone", () => facesLoaded.value++);

/** Large type and thick lines, for a projector. */
export const presenting = signal(false);
presenting.subscribe((isOn) => document.documentElement.classList.toggle("presenting", isOn));

/** The stylesheet's present colours, for drawing. */
export const theme = computed<Palette>(() => {
  void facesLoaded.value;
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    text: read("text"),
    muted: read("muted"),
    grid: read("grid"),
    surface: read("surface"),
    terrain: read("terrain"),
    font: style.fontFamily,
    scale: presenting.value ? 1.5 : 1,
    shadeOf: groundShades(dark.value),
    colourOf: seriesColours(dark.value),
  };
});
