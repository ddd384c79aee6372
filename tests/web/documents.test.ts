import { deflateSync } from "node:zlib";
import { base32nopad } from "@scure/base";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../web/lab/document/document.ts";
import { withValue } from "../../web/lab/document/paths.ts";
import { viewOf } from "../../web/lab/document/view.ts";
import { documentText, fileOf } from "../../web/lab/links/file.ts";
import { decodeLink, encodeFragment } from "../../web/lab/links/link.ts";
import { anyDocument } from "./documents.ts";
import { FOUR_METHODS } from "./four-methods.ts";
import { read, runsOf } from "./support.ts";

const sample = read(FOUR_METHODS);
const fragment = await encodeFragment(sample);

function pathsIn(value, prefix = []) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[...prefix, key], ...pathsIn(value[key], [...prefix, key])]);
}

describe("validation", () => {
  test("changes nothing the second time, and writing out defaults changes no result", () =>
    fc.assert(
      fc.asyncProperty(anyDocument, async (document) => {
        const once = read(document);
        expect(read(once)).toEqual(once);
        expect(await runsOf(once)).toEqual(await runsOf(document));
      }),
    ));

  test("names the field that holds a value of the wrong type", () =>
    fc.assert(
      fc.property(anyDocument, fc.nat(), (document, pick) => {
        const paths = pathsIn(read(document));
        const path = paths[pick % paths.length];
        expect(() => read(withValue(read(document), path.join("."), null))).toThrow(path.join("."));
      }),
      { numRuns: 300 },
    ));

  test("accepts or refuses anything in any field, and never breaks", () =>
    fc.assert(
      fc.property(anyDocument, fc.nat(), fc.jsonValue(), (document, pick, value) => {
        const paths = pathsIn(read(document));
        let accepted: object;
        try {
          accepted = read(withValue(read(document), paths[pick % paths.length].join("."), value));
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
          return;
        }
        expect(read(accepted)).toEqual(accepted);
      }),
      { numRuns: 400 },
    ));

  test("any view gives the page one colour for each method", () =>
    fc.assert(
      fc.property(fc.dictionary(fc.constantFrom("methods", "zoom", "example"), fc.jsonValue()), (view) => {
        const { methods, zoom } = viewOf({ ...sample, view });
        expect(methods.map(({ colour }) => Number.isInteger(colour))).toEqual([true, true, true, true]);
        expect(zoom).toBeUndefined();
      }),
    ));
});

describe("links and files", () => {
  test("give back the very document", () =>
    fc.assert(
      fc.asyncProperty(anyDocument, async (document) => {
        const experiment = read(document);
        const encoded = await encodeFragment(experiment);
        expect(encoded).toMatch(/^experiment-1-[a-z2-7]+$/);
        expect(read(await decodeLink(`https://example.org/lab/#${encoded}`))).toEqual(experiment);
        expect(read(await documentText(fileOf(experiment)))).toEqual(experiment);
      }),
    ));

  test("a link cut off anywhere says so", async () => {
    for (let length = 1; length < fragment.length; length++) {
      await expect(decodeLink(`#${fragment.slice(0, length)}`)).rejects.toThrow("cut off or damaged");
    }
  });

  test("a changed character never gives another experiment", async () => {
    for (let at = "experiment-1-".length; at < fragment.length; at++) {
      const damaged = fragment.slice(0, at) + (fragment[at] === "k" ? "7" : "k") + fragment.slice(at + 1);
      const outcome = await decodeLink(damaged).catch((error) => error);
      if (!(outcome instanceof Refusal)) expect(JSON.parse(outcome)).toEqual(sample);
    }
  });

  test("a link survives wrapping, capitals and the end of a sentence", async () => {
    const mailed = `<https://example.org/#${fragment.toUpperCase().replace(/.{70}/g, "$&\r\n ")}>.`;
    expect(read(await decodeLink(mailed))).toEqual(sample);
  });

  test("a link of a later kind or version asks for a newer lab", async () => {
    await expect(decodeLink(fragment.replace("-1-", "-2-"))).rejects.toThrow("newer version");
    await expect(decodeLink(fragment.replace("experiment", "quiz"))).rejects.toThrow("newer version");
  });

  test("a link that inflates past the limit is refused", async () => {
    const bomb = base32nopad.encode(deflateSync(Buffer.alloc(100e6, " ")));
    await expect(decodeLink(`#experiment-1-${bomb}`)).rejects.toThrow("8 MB");
  });

  test("a file may have a byte-order mark and Windows line ends, or hold a link", async () => {
    const windows = `\ufeff\r\n${JSON.stringify(sample, null, "\t").replaceAll("\n", "\r\n")}`;
    expect(read(await documentText(new Blob([windows])))).toEqual(sample);
    expect(read(await documentText(new Blob([`https://example.org/#${fragment}\n`])))).toEqual(sample);
  });
});
