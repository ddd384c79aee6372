import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import temml from "temml";

/** TeX typeset in the page. Import it only from code that loads on demand. */
export function Tex({ tex, inline }: { tex: string; inline?: boolean }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => temml.render(tex, element.current as HTMLElement, { wrap: "tex" }), [tex]);
  return <span class={inline ? "math inline" : "math"} ref={element} />;
}
