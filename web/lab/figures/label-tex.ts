// TeX as runs on one line, from Temml's MathML. Fractions become a/b, and what has no such form is left as typed.
import temml from "temml";
import { faultOfTex } from "../document/tex-limits.ts";
import { type Run, SCRIPT } from "./label.ts";

interface MathNode {
  type?: string;
  text?: string;
  attributes?: Record<string, string>;
  children?: MathNode[];
}

type Place = Pick<Run, "size" | "rise">;

const THIN = "\u2009";
const RELATION = /^[=<>≤≥≈≠∼∝∈→←↦≪≫≡]$/;
const OPERATION = /^[-+−±∓×⋅]$/;
/** Each accent as the mark that combines with the letter before it. */
const ACCENTS: Record<string, string> = {
  "‾": "\u0304",
  "¯": "\u0304",
  ˆ: "\u0302",
  "^": "\u0302",
  "˜": "\u0303",
  "~": "\u0303",
  "˙": "\u0307",
  "¨": "\u0308",
  "→": "\u20d7",
};

const textOf = ({ text, children = [] }: MathNode): string => text ?? children.map(textOf).join("");
const upright = (text: string, place: Place): Run => ({ text, math: "upright", ...place });
const script = ({ size, rise }: Place, shift: number): Place => ({
  size: Math.max(size * SCRIPT.size, 0.55),
  rise: rise + size * shift,
});

function operator(node: MathNode, { size }: Place): string {
  const text = textOf(node).replace(/[\u2061-\u2064]/g, "");
  if (size < 1 || node.attributes?.form === "prefix") return text;
  if (RELATION.test(text)) return ` ${text} `;
  if (OPERATION.test(text)) return THIN + text + THIN;
  return text === "," ? text + THIN : text;
}

/** In brackets, unless it is one symbol with its scripts, a root, or in brackets already. */
function asFactor(node: MathNode, place: Place, mayBeProduct = false): Run[] {
  const isWhole = ({ type = "", children = [] }: MathNode): boolean => {
    if (type && type !== "mrow") return type !== "mfrac";
    const shown = children.filter((child) => child.type !== "mspace");
    if (shown.length === 1) return isWhole(shown[0] as MathNode);
    if (shown.filter(({ attributes }) => attributes?.fence).length === 2 && shown[0]?.attributes?.fence)
      return shown.at(-1)?.attributes?.fence !== undefined;
    return mayBeProduct && !shown.some((child) => child.type === "mo" && OPERATION.test(textOf(child)));
  };
  const runs = runsIn(node, place);
  return isWhole(node) ? runs : [upright("(", place), ...runs, upright(")", place)];
}

function accented(runs: Run[], mark: string): Run[] {
  return runs.map((run) =>
    run.size === runs[0]?.size ? { ...run, text: run.text.replace(/\S/gu, `$&${mark}`) } : run,
  );
}

function runsIn(node: MathNode, place: Place): Run[] {
  const { type, children = [], attributes = {} } = node;
  const [first = {}, second = {}, third = {}] = children;
  const [above, below] = [script(place, SCRIPT.up), script(place, SCRIPT.down)];
  switch (type) {
    case "mi": {
      const text = textOf(node);
      const isLetter = /^[A-Za-zα-ωϑϕϵ]$/.test(text) && attributes.mathvariant !== "normal";
      return [{ text, math: isLetter ? "italic" : "upright", ...place }];
    }
    case "mn":
    case "mtext":
      return [upright(textOf(node), place)];
    case "mo":
      return [upright(operator(node, place), place)];
    case "mspace": {
      const width = Number.parseFloat(attributes.width ?? "");
      return width > 0 ? [upright(width < 0.25 ? THIN : width < 1 ? " " : "\u2003", place)] : [];
    }
    case "mover":
    case "msup": {
      const accent = type === "mover" && ACCENTS[textOf(second)];
      if (accent) return accented(runsIn(first, place), accent);
      // A prime is raised already.
      return [...runsIn(first, place), ...runsIn(second, /^[′″]+$/.test(textOf(second)) ? place : above)];
    }
    case "munder":
    case "msub":
      return [...runsIn(first, place), ...runsIn(second, below)];
    case "munderover":
    case "msubsup":
      return [...runsIn(first, place), ...runsIn(second, below), ...runsIn(third, above)];
    case "mfrac":
      if (attributes.linethickness?.startsWith("0")) break;
      return [...asFactor(first, place, true), upright("/", place), ...asFactor(second, place)];
    case "msqrt":
      return [upright("√", place), ...asFactor({ children }, place)];
    case "mroot":
      return [...runsIn(second, above), upright("√", place), ...asFactor(first, place)];
    case "menclose":
      if (attributes.notation !== "top") break;
      return accented(runsIn({ children }, place), "\u0305");
    case undefined:
    case "math":
    case "mrow":
    case "mstyle":
    case "mpadded":
      return children.flatMap((child, at) =>
        // 1/2 t would read as 1/(2t).
        child.type === "mfrac" && children[at + 1] && children[at + 1]?.type !== "mo"
          ? asFactor(child, place)
          : runsIn(child, place),
      );
  }
  throw new Error(`<${type}> does not fit on one line.`);
}

export function texRuns(tex: string): Run[] | undefined {
  if (faultOfTex(tex)) return undefined;
  try {
    return runsIn(temml.__renderToMathMLTree(tex, { throwOnError: true }), { size: 1, rise: 0 });
  } catch {
    return undefined;
  }
}
