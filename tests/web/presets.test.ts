// What the editor makes by default passes the check.
import { expect, test } from "vitest";
import { checkAssignment } from "../../web/lab/course/check.ts";
import { besideDesign, newAssignment, newTask } from "../../web/page/course/author/presets.ts";
import { open } from "./course.ts";
import { openLab, rested } from "./lab.ts";
import { pool } from "./support.ts";

const lab = await openLab();
await rested(lab);

function written(presets) {
  const assignment = newAssignment(lab);
  const tasks = presets.reduce((earlier, preset) => {
    const task = newTask(lab, preset, earlier);
    return [...earlier.map((other) => (preset === "kinetic" ? besideDesign(lab, other, task) : other)), task];
  }, assignment.tasks);
  return { ...assignment, id: "defaults", tasks };
}

test.each([[["number", "written"]], [["number", "written", "kinetic"]], [["kinetic", "goal", "number", "written"]]])(
  "the first task with %j has no faults",
  async (presets) => {
    const { findings } = await checkAssignment(pool, await open(written(presets)), { variants: 4 });
    expect(findings.map(({ task, examples }) => `${task.id}: ${examples[0]}`)).toEqual([]);
  },
);

test("a design leaves alone a task whose goal the instructor has set, and keeps the words of any other", () => {
  const [first] = written([]).tasks;
  const design = newTask(lab, "kinetic", [first]);
  const own = { ...first, goal: { gap: 0.123 } };
  expect(besideDesign(lab, own, design)).toBe(own);
  const remade = besideDesign(lab, { ...first, title: "Warm up", points: 7 }, design);
  expect(remade).toMatchObject({ id: first.id, title: "Warm up", points: 7 });
  expect(remade.experiment.methods).not.toEqual(first.experiment.methods);
});
