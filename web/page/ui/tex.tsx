import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import temml from "temml";
import { faultOfTex } from "../../lab/document/tex-limits.ts";

function typeset(tex: string, into: HTMLElement, displayMode: boolean): void {
  try {
    const fault = faultOfTex(tex);
    if (fault) throw new Error(fault);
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
