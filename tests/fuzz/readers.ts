// What is fuzzed. Each reader has real JSON texts as `seeds`; one with a `link` is given links of that kind.
import { readdirSync, readFileSync } from "node:fs";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { readAssignment } from "../../web/lab/course/assignment-file.ts";
import { readSubmission, submissionOf } from "../../web/lab/course/submission.ts";
import { computedPart } from "../../web/lab/document/document.ts";
import { viewOf } from "../../web/lab/document/view.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { examples } from "../../web/lab/examples/index.ts";
import { noMarks, readMarks } from "../../web/lab/grading/marks.ts";
import { documentIn } from "../../web/lab/links/file.ts";
import { decodeLink } from "../../web/lab/links/link.ts";

const methods = [{ kind: "first-explicit", stepSize: 0.1, damping: 1 }];
const regression = (data) => ({ objective: { kind: "regression", target: "y", data }, methods });
const rows = [
  [1, "red", 2],
  [2, "blue", 1],
  [3, "red", 5],
  [4, "blue", 3],
];

function documents({ core }) {
  const given = [
    regression({ columns: ["x", "colour", "y"], rows }),
    regression({ digest: "0123456789abcdef", columns: ["x", "y"] }),
    {
      objective: { kind: "formula", expression: "a sum(i=1..n, x[i]^4)", parameters: { a: 2 }, minimum: 0 },
      methods: [{ ...methods[0], label: "Mine", kinetic: { kind: "formula", expression: "norm(p)^1.5" } }],
      sweep: [{ path: "dimension", values: [1, 2, 3] }],
      view: { methods: [{ colour: 3 }], zoom: { x: [0, 10], y: [-5, 1] }, plane: [0, 1], step: 4, tab: "step" },
    },
  ].map((document) => JSON.stringify(document));
  const shipped = examples.map((example) => exampleText(example));
  const writtenOut = [...given, ...shipped]
    .filter((text) => !text.includes('"data"'))
    .map((text) => JSON.stringify(core.read(text)));
  return [...given, ...given, ...given, ...shipped, ...writtenOut];
}

/** All that the page does with a document before it runs. What it then writes must read back the same. */
async function openDocument(pool, text) {
  const experiment = pool.core.read(await pool.data.detach(await documentIn(text)));
  const written = JSON.stringify(experiment);
  try {
    if (JSON.stringify(pool.core.read(written)) !== written) throw new Error("it differs");
    viewOf(experiment);
    pool.core.estimateSeconds(computedPart(experiment));
    await pool.data.solve(computedPart(experiment));
    pool.core.reference(computedPart(experiment));
  } catch (error) {
    throw new Error(`After it was accepted: ${error.stack ?? error}`);
  }
}

const assignments = () => readdirSync("web/assignments").map((name) => readFileSync(`web/assignments/${name}`, "utf8"));

async function submissions(pool) {
  const assignment = await readAssignment(pool, assignments()[0]);
  const answers = Object.fromEntries(
    assignment.tasks.map(({ id, solution }) => [id, { settings: solution, text: "0.5" }]),
  );
  const handout = studentCopy({ ...assignment, tasks: [] });
  return [JSON.stringify({ ...submissionOf(handout, 1, "s1234", answers), savedAt: "2026-01-01T00:00:00.000Z" })];
}

const marks = {
  ...noMarks({ id: "lab" }),
  scores: [{ student: "s1234", task: "why", points: 2, comment: "Good", answer: "0badf00d" }],
  picks: [{ student: "s1234", submission: "0badf00d" }],
};

export const readers = {
  document: { seeds: documents, read: openDocument },
  link: {
    seeds: documents,
    link: "experiment",
    read: async (pool, link) => openDocument(pool, await decodeLink(link)),
  },
  assignment: { seeds: assignments, read: readAssignment },
  submission: { seeds: submissions, read: (_, text) => readSubmission(text) },
  marks: { seeds: () => [JSON.stringify(marks)], read: (_, text) => readMarks(text, { id: "lab" }) },
};
