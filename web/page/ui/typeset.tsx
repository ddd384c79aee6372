import type { ComponentChild } from "preact";
import { withPowers } from "../../lab/document/powers.ts";

/** Text with its powers of ten and its rates, such as 1/t^1.8, typeset. */
export function typeset(text: string): ComponentChild[] {
  return withPowers(text)
    .split(/(?<=\b1\/t)\^([^\s,;]+)/)
    .map((part, at) => (at % 2 === 0 ? part : <sup key={at}>{part}</sup>));
}
