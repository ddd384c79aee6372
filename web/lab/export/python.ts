// An experiment as a NumPy script.

import { computedPart, type Experiment } from "../document/document.ts";
import { methodNames } from "../document/wording.ts";
import type { Pool } from "../workers/pool.ts";
import { defined, partsFor, quoted, snake } from "./python-code.ts";
import { pythonMethod } from "./python-methods.ts";
import { pythonObjective, pythonPenalty } from "./python-objective.ts";

// Python looks for an encoding in the comments of the first two lines, so users' text comes after these.
const HEADER = `# Made by the Hamiltonian Descent Lab, as a start for your own work.
# Ordinary runs agree with the lab closely. Noisy runs differ, as NumPy draws other random numbers, and so do
# sensitive runs, which magnify a difference in rounding.`;

function runnerOf(hasPenalty: boolean, hasMinimum: boolean, tolerance: number): string {
  const value = (x: string): string => (hasPenalty ? `f(${x}) + penalty(${x})` : `f(${x})`);
  const name = hasPenalty ? "f + h" : "f";
  return defined(
    "run(name, method)",
    `"""Returns ${hasMinimum ? "the gap" : name} at every step, which plt.semilogy can draw."""`,
    `values, ending = [${value("start")}], ""`,
    "try:",
    "    for x in method(start, start_momentum):",
    ...(hasMinimum
      ? [
          `        if np.isnan(x).any() and values[-1] - minimum <= ${tolerance}:`,
          "            break  # 0/0 at the solution",
        ]
      : []),
    `        values.append(${value("x")})`,
    "        if not np.isfinite(values[-1]):",
    "            break",
    "except (ArithmeticError, IndexError, np.linalg.LinAlgError) as error:",
    '    ending = f", and then failed: {error}"',
    `print(f"{name}: ${hasMinimum ? "gap = {values[-1] - minimum:.6g}, " : ""}${name} = {values[-1]:.15g} after {len(values) - 1} steps{ending}")`,
    `return np.array(values)${hasMinimum ? " - minimum" : ""}`,
  );
}

function vectorOf(point: number[]): string {
  const period = [1, 2, 4].find((length) => point.every((coordinate, at) => coordinate === point[at % length]));
  const listed = `np.array([${point.slice(0, period).join(", ")}], dtype=float)`;
  return (period ?? point.length) < point.length ? `np.resize(${listed}, n)` : listed;
}

/** The note names the methods that are left out. It is empty if there are none. */
export async function pythonScript(pool: Pool, experiment: Experiment): Promise<{ script: string; note: string }> {
  const { core, data } = pool;
  const { title, dimension, steps, seed, tolerance } = experiment;
  const text = computedPart(experiment);
  await data.solve(text);
  const minimum = core.open(text).minimum();
  const setting = core.api.settingForPython(core.open(text));
  const objective = pythonObjective(pool, experiment, setting);
  const methods = methodNames(core.catalog, experiment).map((label, index) => {
    const name = `${snake(experiment.methods[index]?.kind ?? "")}_${index + 1}`;
    return { label, name, code: pythonMethod(pool, experiment, index, name, objective, setting.rows) };
  });
  const written = methods.filter(({ code }) => code);
  const leftOut = methods.filter(({ code }) => !code).map(({ label }) => quoted(label));
  const note =
    leftOut.length > 0
      ? `The script leaves out ${new Intl.ListFormat("en").format(leftOut)}, because the lab's line searches are not written in Python.`
      : "";

  const penalty = pythonPenalty(experiment, objective.ownPenalty);
  const hasPenalty = Boolean(objective.ownPenalty) || (experiment.penalty?.kind ?? "none") !== "none";
  const isCalled = (name: string): boolean => written.some(({ code }) => code?.includes(`${name}(`));
  const blocks = [
    [`n = ${dimension}`, `steps = ${steps}`, `seed = ${seed}`, ...(objective.lines ?? [])].join("\n"),
    defined("f(x)", `value = ${objective.value}`, "return np.inf if np.isnan(value) else value"),
    defined("exactgrad(x)", `return ${objective.gradient}`),
    ...Object.entries(penalty).flatMap(([name, code]) => (hasPenalty || isCalled(name) ? [code] : [])),
    ...written.map(({ code }) => code),
    runnerOf(hasPenalty, !Number.isNaN(minimum), Math.max(tolerance, 1e-14 * Math.abs(minimum))),
    [
      ...(Number.isNaN(minimum) ? [] : [`minimum = ${minimum}`]),
      `start = ${penalty.vertex ? `prox(${vectorOf(setting.start)}, 0)` : vectorOf(setting.start)}`,
      `start_momentum = ${vectorOf(setting.startMomentum)}`,
      "curves = [",
      ...written.map(({ label, name }) => `    run(${quoted(label)}, ${name}),`),
      "]",
    ].join("\n"),
  ].join("\n\n\n");
  const body = [...partsFor(blocks), blocks].join("\n\n\n");
  const head = [
    HEADER,
    ...(title ? [`# Experiment: ${quoted(title)}`] : []),
    ...(note ? [`# ${note}`] : []),
    ...["functools", "itertools", "json"].filter((name) => body.includes(`${name}.`)).map((name) => `import ${name}`),
    "import numpy as np",
    "",
    'np.seterr(all="ignore")  # a run that overflows ends with inf',
  ];
  return { script: `${head.join("\n")}\n\n\n${body}\n`, note };
}
