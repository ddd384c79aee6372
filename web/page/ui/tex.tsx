import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import temml from "temml";

/**
 * Definitions can double a formula's size at each use, and so can the commands whose argument Temml builds twice.
 * References and labels become links and ids.
 */
const REFUSED =
  /\\(?:[egx]?def|(?:future)?let|(?:new|renew|provide)command|(?:math)?llap|cancelto|bordermatrix|equilibrium\w+|ce|(?:eq)?ref|label)(?![a-zA-Z])/;
/** `alignat` makes as many columns as its argument says. */
const UNKNOWN_ENVIRONMENT =
  /\\begin(?!\s*\{(?:\w*matrix|[dr]?cases|array|align(?:ed)?|gather(?:ed)?|split|equation)\*?\})\{?\w*\}?/;

/** Short rows are padded, so a few characters can ask for a vast matrix. */
function hasTooManyCells(tex: string): boolean {
  return tex.split("&").length * tex.split(/\\(?:\\|cr|newline)/).length > 4 * tex.length + 1;
}

function typeset(tex: string, into: HTMLElement, displayMode: boolean): void {
  try {
    const refused = REFUSED.exec(tex) ?? UNKNOWN_ENVIRONMENT.exec(tex);
    if (refused) throw new Error(`${refused[0]} is not available here.`);
    if (hasTooManyCells(tex)) throw new Error("This matrix is too large.");
    temml.render(tex, into, { wrap: "tex", displayMode, throwOnError: true, maxSize: [10, 100] });
    into.removeAttribute("title");
  } catch (error) {
    into.textContent = tex;
    into.title = (error as Error).message;
  }
}

interface TexProps {
  tex: string;
  inline?: boolean;
  /** TeX's display style, with large operators and `align`. It does not wrap. */
  display?: boolean;
}

/** Anybody's TeX, typeset in the page, or left as text if it is bad. Import it only from code that loads on demand. */
export function Tex({ tex, inline, display = false }: TexProps): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => typeset(tex, element.current as HTMLElement, display), [tex, display]);
  return <span class={inline ? "math inline" : "math"} ref={element} />;
}
