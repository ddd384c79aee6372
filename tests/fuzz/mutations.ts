// Damaged and hostile versions of real documents and links.
import { deflateSync } from "node:zlib";
import { base32nopad } from "@scure/base";
import fc from "fast-check";

const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);
const size = fc.constantFrom(2, 30, 300, 3000, 100_000);
const place = fc.nat();

/** JSON, as text, since much of it cannot be written from a value. */
const number = fc.oneof(
  fc.constantFrom("0", "-0", "-1", "0.5", "1e308", "-1e308", "1e999", "5e-324", "1e-999", "2147483648", "4294967296"),
  fc.constantFrom("9007199254740993", "18446744073709551616", "512", "100000", "100001", "100000000"),
  fc.integer({ min: -2, max: 40 }).map(String),
  size.chain((digits) => fc.constantFrom("9".repeat(digits), `0.${"0".repeat(digits)}1`, `1e${"9".repeat(digits)}`)),
);
const formula = size.chain((count) =>
  fc.constantFrom(
    nested("(", "x", ")", count),
    nested("exp(", "x", ")", count),
    `${"-".repeat(count)}x`,
    `${"x^".repeat(count)}2`,
    `${"x+".repeat(count)}y`,
    nested("sum(i=1..n, ", "x[i]", ")", count),
    `sum(i=1..${count}000, sum(j=1..${count}000, x))`,
    `x[${count}]`,
  ),
);
const word = fc.oneof(
  fc.constantFrom("", "__proto__", "constructor", "toString", "data", "rows", "digest", "\0", "\ud800", "*", "{{a}}"),
  fc.string({ unit: "binary" }),
  fc
    .tuple(fc.constantFrom("a", "é", "😀", " ", "0.", "methods."), size)
    .map(([unit, count]) => unit.repeat(10 * count)),
  formula,
);
const value = fc.oneof(
  { weight: 3, arbitrary: number },
  { weight: 2, arbitrary: word.map((text) => JSON.stringify(text)) },
  fc.constantFrom("null", "true", "[]", "{}", "[null]", '{"toString":1,"valueOf":1}', '{"__proto__":{"kind":1}}'),
  size.chain((depth) => fc.constantFrom(nested("[", "", "]", depth), nested('{"a":', "1", "}", depth))),
  size.map((count) => JSON.stringify(Object.fromEntries(Array.from({ length: count }, (_, i) => [`k${i}`, i])))),
  fc.json({ maxDepth: 2 }),
);

/** Every value within `node`, as its holder and its key. */
const slotsOf = (node) =>
  typeof node === "object" && node ? Object.keys(node).flatMap((key) => [[node, key], ...slotsOf(node[key])]) : [];

const LONGEST_COPIES = 4_000_000;

/** Edits of a parsed document. `raw` gives a stand-in for any text, which is put in place after the writing. */
function treeEdit(seeds) {
  const known = seeds.flatMap((seed) =>
    slotsOf(JSON.parse(seed)).map(([holder, key]) => [key, JSON.stringify(holder[key])]),
  );
  const graft = place.map((at) => known[at % known.length]);
  const set = (holder, key, item) =>
    Object.defineProperty(holder, key, { value: item, enumerable: true, writable: true, configurable: true });
  const slot = (edit, ...given) =>
    fc.tuple(place, ...given).map(([at, ...drawn]) => (document, raw) => {
      const slots = slotsOf(document);
      if (slots.length > 0) edit(...slots[at % slots.length], raw, ...drawn);
    });
  return fc.oneof(
    { weight: 3, arbitrary: slot((holder, key, raw, text) => set(holder, key, raw(text)), value) },
    // These two keep the type, and so get past the first checks.
    {
      weight: 4,
      arbitrary: slot(
        (holder, key, raw, figure, text) => set(holder, key, typeof holder[key] === "string" ? text : raw(figure)),
        number,
        word,
      ),
    },
    {
      weight: 3,
      arbitrary: slot((holder, key, _, at) => {
        const same = known.filter(([other]) => other === key);
        if (same.length > 0) set(holder, key, JSON.parse(same[at % same.length][1]));
      }, place),
    },
    slot((holder, key) => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key])),
    slot((holder, _, raw, [key, text]) => set(holder, key, raw(text)), graft),
    slot((holder, _, raw, key, text) => Array.isArray(holder) || set(holder, key, raw(text)), word, value),
    slot((holder, key, raw, count) => {
      const text = JSON.stringify(holder[key]) ?? "null";
      if (Array.isArray(holder) && !text.includes("@raw") && text.length * count < LONGEST_COPIES)
        set(holder, key, raw(Array(count).fill(text).join()));
    }, size),
  );
}

function edited(seed, edits) {
  const document = JSON.parse(seed);
  const texts = [];
  for (const edit of edits) edit(document, (text) => `@raw${texts.push(text) - 1}@`);
  return JSON.stringify(document).replace(/"@raw(\d+)@"/g, (_, index) => texts[index]);
}

/** The text cut short, or with a stretch of it replaced. */
const damaged = (texts) =>
  fc
    .tuple(
      texts,
      place,
      fc.constantFrom(0, 1, 8, Number.POSITIVE_INFINITY),
      fc.oneof(fc.string({ maxLength: 2 }), word),
    )
    .map(([text, at, length, insert]) => {
      const from = at % (text.length + 1);
      return text.slice(0, from) + insert + text.slice(from + length);
    });

/** Mutations of the JSON texts `seeds`. */
export function documentsFrom(seeds) {
  const trees = fc
    .tuple(place, fc.array(treeEdit(seeds), { minLength: 1, maxLength: 3 }))
    .map(([at, edits]) => edited(seeds[at % seeds.length], edits));
  return fc.oneof({ weight: 12, arbitrary: trees }, { weight: 2, arbitrary: damaged(trees) }, value);
}

const fragmentOf = (kind, packed) => `#${kind}-1-${base32nopad.encode(packed).toLowerCase()}`;

/** Links that inflate to just under the limit, just over it, and far past it. */
export const bombsOf = (kind) =>
  [" ", "[", "\xff"].flatMap((filler, index) =>
    [7_999_000, 8_000_001, ...(index === 0 ? [300e6] : [])].map((bytes) =>
      fragmentOf(kind, deflateSync(Buffer.alloc(bytes, filler, "latin1"))),
    ),
  );

/** Sound links to mutated documents, and links whose text or deflated bytes are damaged. */
export function linksFrom(seeds, kind) {
  const packed = fc.constantFrom(...seeds.map((seed) => deflateSync(seed)));
  const sound = packed.map((bytes) => `https://example.org/lab/${fragmentOf(kind, bytes)}`);
  return fc.oneof(
    documentsFrom(seeds).map((text) => fragmentOf(kind, deflateSync(text))),
    damaged(sound),
    fc
      .tuple(packed, place, fc.nat(255))
      .map(([bytes, at, byte]) => fragmentOf(kind, bytes.with(at % bytes.length, byte))),
    fc.tuple(packed, fc.uint8Array()).map((parts) => fragmentOf(kind, Buffer.concat(parts))),
  );
}
