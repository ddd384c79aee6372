import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { readSubmission } from "../../web/lab/course/submission.ts";
import {
  answerOf,
  broughtBack,
  earlierOf,
  edited,
  merged,
  mergedKeepingAll,
  rivalsOf,
  stampsOf,
  versionsOf,
} from "../../web/lab/course/versions.ts";
import { assignment, handIn, STEP } from "./course.ts";
import { pool } from "./support.ts";

vi.stubGlobal("window", { addEventListener() {} });
const { Work } = await import("../../web/page/course/student/work.ts");

const minute = (count) => new Date(Date.UTC(2027, 0, 1, 0, count)).toISOString();
const texts = (versions) => versions.map(({ answer }) => answer.text);
const reachable = (versions) => texts([...rivalsOf(versions, "text"), ...earlierOf(versions, "text")]);
const throughFile = (versions) => versionsOf(answerOf(versions), JSON.parse(JSON.stringify(stampsOf(versions))));

const place = fc.nat(2);
/** Three places whose clocks are anywhere. Each types, opens another's file, hears from it as a tab, or chooses. */
const histories = fc
  .array(
    fc.record({
      kind: fc.constantFrom("type", "type", "open", "openOld", "hear", "choose"),
      here: place,
      there: place,
      text: fc.constantFrom("", "a", "b", "c", "d", "e"),
      at: fc.nat(5).map(minute),
    }),
    { maxLength: 20, size: "max" },
  )
  .map((moves) => {
    const places = [[], [], []];
    for (const { kind, here, there, text, at } of moves) {
      const [ours, theirs] = [places[here], places[there]];
      places[here] = {
        type: () => edited(ours, { text }, `w${here}`, at),
        open: () => mergedKeepingAll(ours, throughFile(theirs)),
        openOld: () => mergedKeepingAll(ours, versionsOf({ text }, undefined, at)),
        hear: () => merged(ours, theirs),
        choose: () => (ours[there] ? broughtBack(ours, ours[there], `w${here}`, at) : ours),
      }[kind]();
    }
    return places;
  });
const holds = (check) => fc.assert(fc.property(histories, check), { numRuns: 300, seed: 1 });

test("the order and the grouping of merges make no difference, nor does merging twice", () =>
  holds(([a, b, c]) => {
    for (const merge of [merged, mergedKeepingAll]) {
      expect(merge(a, b)).toEqual(merge(b, a));
      expect(merge(merge(a, b), c)).toEqual(merge(a, merge(b, c)));
      expect(merge(merge(a, b), b)).toEqual(merge(a, b));
    }
  }));

test("no answer is lost by opening a file, by choosing, or by typing on afterwards", () =>
  holds(([a, b]) => {
    const all = [...reachable(a), ...reachable(throughFile(b))];
    const both = mergedKeepingAll(a, throughFile(b));
    const choices = both.map((version) => broughtBack(both, version, "w0", minute(0)));
    for (const after of [both, ...choices, edited(both, { text: "z" }, "w0", minute(0))])
      expect(reachable(after)).toEqual(expect.arrayContaining(all));
  }));

test("what two tabs type at once is both there, and one tab's typing leaves no trail", () =>
  holds(([a, b]) => {
    const typed = edited(edited(a, { text: "x" }, "w0", minute(9)), { text: "xx" }, "w0", minute(0));
    expect(answerOf(typed).text).toBe("xx");
    const both = merged(typed, edited(b, { text: "y" }, "w1", minute(1)));
    expect(texts(rivalsOf(both, "text"))).toEqual(["y", "xx"]);
    expect(reachable(both)).not.toContain("x");
  }));

/** Moves to a browser with this in its storage. */
function useBrowser(items = {}) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => (storage[key] = value),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.assign(Object.create(methods), items);
  vi.stubGlobal("localStorage", storage);
  return storage;
}
beforeEach(() => void useBrowser());

const visit = (student = "s001", of = assignment) => new Work(pool.core, of, student);
const fileOf = (work) =>
  readSubmission(JSON.stringify({ ...handIn(work.student, work.answers.value), stamps: work.stamps }));

test("a newer submission replaces what it grew from, and leaves an essay that only this computer has", () => {
  const first = useBrowser();
  const atSchool = visit();
  atSchool.change("read", { text: "1" });
  const older = fileOf(atSchool);
  atSchool.change("why", { text: "An essay." });
  atSchool.change("read", { settings: { [STEP]: 0.5 } });
  useBrowser();
  const atHome = visit();
  atHome.open(older);
  atHome.change("read", { text: "2" });
  atHome.change("why", { text: "" });

  useBrowser(first);
  for (const file of [fileOf(atHome), older]) visit().open(file);
  const back = visit();
  expect(back.answers.value).toEqual({ read: { text: "2", settings: { [STEP]: 0.5 } }, why: { text: "An essay." } });
  expect(texts(rivalsOf(back.versionsOf("read"), "text"))).toEqual(["2"]);
  expect(texts(earlierOf(back.versionsOf("read"), "text"))).toEqual(["1"]);
});

test("the first release's stored work opens, and differs from its submission as a conflict", () => {
  useBrowser({ "hdlab-work by-hand why a b": '{"text":"Here."}', "hdlab-work by-hand read a b": '{"text":"1"}' });
  expect(visit("b").isEmpty).toBe(true);
  const work = visit("a b");
  expect(work.answers.value).toEqual({ why: { text: "Here." }, read: { text: "1" } });
  work.change("read", { text: "2" });
  work.open(handIn("a b", { why: { text: "There." }, read: { text: "1" } }));
  expect(texts(rivalsOf(work.versionsOf("why"), "text"))).toEqual(["There.", "Here."]);
  expect(texts(rivalsOf(work.versionsOf("read"), "text"))).toEqual(["2"]);
});

test("a typed energy of engine 1 keeps its meaning, from the browser and from a submission", () => {
  const answer = (expression) => ({ settings: { "methods.0.kinetic": { kind: "formula", expression } } });
  useBrowser({
    "hdlab-work by-hand old s001": JSON.stringify(answer("||p||^2")),
    "hdlab-work by-hand versioned s001": JSON.stringify({ ...answer("p(3)"), versions: versionsOf(answer("p(3)")) }),
  });
  const work = visit();
  work.open({ ...handIn("s001", { sent: answer("p(2)") }), engine: 1 });
  work.change("fresh", answer("||p||^2"));
  expect(visit().answers.value).toEqual({
    old: answer("abs(abs(p))^2"),
    versioned: answer("p*(3)"),
    sent: answer("p*(2)"),
    fresh: answer("||p||^2"),
  });
});

test("answers to a task that this copy lacks are handed in, and removed with the rest", () => {
  const storage = useBrowser();
  visit("s002").change("why", { text: "Another's." });
  const work = visit("s001", { ...assignment, tasks: assignment.tasks.slice(0, 2) });
  work.open(handIn("s001"));
  expect(fileOf(work).answers).toEqual(handIn("s001").answers);
  work.remove();
  expect(Object.keys(storage)).toEqual(["hdlab-work by-hand why s002"]);
});

test("an answer begun after a removal is not taken for a draft of the removed one", () => {
  const work = visit();
  for (const text of ["O", "Ol", "Old"]) work.change("why", { text });
  const file = fileOf(work);
  work.remove();
  work.change("why", { text: "New" });
  work.open(file);
  expect(texts(rivalsOf(work.versionsOf("why"), "text")).toSorted()).toEqual(["New", "Old"]);
});

test("work is in a file only while its scored answers are those of the file", () => {
  const work = visit("s003");
  expect(work.isUnfiled).toBe(false);
  work.change("read", { text: "1" });
  expect(work.isUnfiled).toBe(true);
  const file = fileOf(work);
  work.noteInFile(file);
  work.change("read", { settings: { [STEP]: 0.5 } });
  expect(visit("s003").isUnfiled).toBe(false);
  work.change("why", { text: "More." });
  work.open(file);
  expect(work.isUnfiled).toBe(true);
});

test("damaged stamps cost no answer", () => {
  const submission = readSubmission(JSON.stringify({ ...handIn("s001"), stamps: { why: { text: { edits: 7 } } } }));
  const work = visit();
  work.open(submission);
  expect(work.answers.value).toEqual(handIn("s001").answers);
});
