// The LaTeX tables, compiled.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { freshKind } from "../../web/lab/document/catalog.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { examples } from "../../web/lab/examples/index.ts";
import { latexTable } from "../../web/lab/export/latex.ts";
import { resultRows } from "../../web/lab/export/tables.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { catalog, load, pool } from "../web/support.ts";

const folder = mkdtempSync(join(tmpdir(), "hdlab-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** In each type size of the article class, with no package. */
function expectToCompile(tables) {
  for (const size of [10, 11, 12]) {
    const body = tables.map(latexTable).join("\\clearpage\n");
    writeFileSync(
      join(folder, "tables.tex"),
      `\\documentclass[${size}pt]{article}\n\\begin{document}\n${body}\\end{document}\n`,
    );
    const options = ["-interaction=nonstopmode", "-draftmode", "-no-shell-escape", "tables.tex"];
    const { status, stdout } = spawnSync(process.env.HDLAB_PDFLATEX ?? "pdflatex", options, {
      cwd: folder,
      encoding: "utf8",
    });
    expect(stdout.match(/^(!|Overfull).*\n.*/gm) ?? []).toEqual([]);
    expect(status).toBe(0);
  }
}

async function rowsOf(document) {
  const experiment = await load(document);
  const results = await summarize(pool, experiment, { minimaFound: true });
  return resultRows(catalog, experiment, pool.core.reference(JSON.stringify(experiment)), results);
}

test("the table of every example compiles and fits the page", async () => {
  const tables = [];
  for (const example of examples) {
    for (const panel of example.panels.keys()) {
      const { sweep, ...document } = JSON.parse(exampleText(example, panel));
      tables.push(await rowsOf({ ...document, replicates: Math.min(document.replicates ?? 1, 32) }));
    }
  }
  expectToCompile(tables);
});

const ensemble = {
  objective: { kind: "skewed-power" },
  noise: { kind: "multiplicative", variance: 0.3 },
  replicates: 32,
  steps: 300,
};

test("so does an ensemble of every method, told apart by each parameter's symbol", async () => {
  const tables = [];
  for (const kind of catalog.method) {
    const hasStepSize = kind.parameters.some(({ name }) => name === "stepSize");
    const methods = [0.01, 0.02].map((stepSize) => ({ ...freshKind(kind), ...(hasStepSize && { stepSize }) }));
    const rows = await rowsOf({
      ...ensemble,
      steps: 30,
      methods,
      ...(kind.needsSet && { penalty: { kind: "ball", radius: 1 } }),
    });
    rows[1][0] = [kind.title, ...kind.parameters.flatMap(({ symbol }) => (symbol ? `${symbol} = 1e-3` : []))].join(
      ", ",
    );
    expect(latexTable(rows)).not.toContain("otherletter");
    tables.push(rows);
  }
  expectToCompile(tables);
});

test("and so does any label", async () => {
  const [heads, row] = await rowsOf({ ...ensemble, methods: [{ kind: "momentum", stepSize: 0.01, damping: 1 }] });
  const between = (from, to) => Array.from({ length: to - from }, (_, at) => String.fromCodePoint(from + at)).join("");
  const everyday = between(0x20, 0x400) + between(0x1e00, 0x2300);
  const labels = [
    ...everyday.match(/.{1,16}/gsu),
    ...["W", "m", "—", "0", "é", "x̄", "η"].map((letter) => letter.repeat(60)),
    ...["\\end{tabular} ^^M %", "[1em]", "*", "梯度下降", "Спуск 🙂", "𝑥² ½ ﬁ", "\ud800", "\u0301"],
    ...fc.sample(fc.string({ unit: "binary" }), 100),
    ...fc.sample(fc.string({ unit: "binary-ascii", maxLength: 60, size: "max" }), 100),
  ];
  expectToCompile(labels.map((label) => [heads, row.with(0, label)]));
});
