#!/usr/bin/env node
import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { version } from "../../package.json";
import { causeOf } from "../lab/document/breakdown.ts";
import { Refusal } from "../lab/document/document.ts";
import { encodeFragment, LONGEST_SHARED_LINK, linkTo } from "../lab/links/link.ts";
import { BUDGET } from "../lab/runs/tune.ts";
import { openPool } from "../lab/workers/node-host.ts";
import { baseOption, wholeNumber, workersOption } from "./arguments.ts";
import { addCourseCommands } from "./course.ts";
import { checkOutputs, STANDARD, write } from "./files.ts";
import { experimentCommand, portable, readExperiment, type SourceOptions } from "./input.ts";
import { noteOnResults } from "./notes.ts";
import { type Outputs, pathsOf, printable, runAndReport } from "./output.ts";
import { serve, USUAL_PORT } from "./serve.ts";
import { type TuneOptions, tuneAndReport } from "./tune.ts";

const REFUSED = 2;
const here = new URL(import.meta.url);

const program = new Command("hdlab")
  .description("Hamiltonian Descent Lab: runs experiments on the page's own engine.")
  .version(version, "--version", "print the version")
  .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : REFUSED));

experimentCommand(program, "run", "run an experiment and print its results")
  .option("--json", "print every run as JSON, not a table")
  .option("--no-x", "leave the final points out of the JSON")
  .addOption(new Option("--curves", "print JSON, with each method's gap at every step").implies({ json: true }))
  .addOption(new Option("--paths", "print JSON, with each method's point at every step").implies({ json: true }))
  .option("--paths-csv <file>", "write each method's point at every step as CSV; - is standard output")
  .option("--csv <file>", "write the curves, or the sweep's cells, as CSV; - is standard output")
  .option("--svg <file>", "write the chart, or the sweep's, as SVG; - is standard output")
  .addOption(baseOption("the page's address, for the link in the SVG"))
  .addOption(workersOption())
  .action(async (source: string, options: SourceOptions & Outputs & { workers?: number }) => {
    await checkOutputs(pathsOf(options), { "the experiment": source, "--data": options.data });
    const pool = await (options.workers ? openPool(here, options.workers, 0) : openPool(here, availableParallelism()));
    try {
      const experiment = await readExperiment(pool, source, options);
      await runAndReport(pool, experiment, options);
      const note = noteOnResults(pool.core, experiment);
      if (note && "the results" in pathsOf(options)) await write(`\n${note}\n`);
      else if (note && experiment.objective.data) process.stderr.write(`${note}\n`);
    } finally {
      pool.close();
    }
  });

experimentCommand(program, "tune", "tune every method with the same budget of runs")
  .addOption(
    new Option(
      "--goal <goal>",
      "the fewest steps to targetGap (the default), or the lowest late gap, which is the largest gap in the last tenth of the steps",
    ).choices(["target", "late-gap"]),
  )
  .option("--gradients", "count gradient evaluations, not steps")
  .option("--budget <n>", "runs for each method", wholeNumber(BUDGET.least, BUDGET.most), BUDGET.usual)
  .option("--json", "print the tuned document, and send the table to standard error")
  .option("--out <file>", "write the tuned document to a file; - is standard output")
  .addOption(workersOption())
  .action(async (source: string, options: SourceOptions & TuneOptions & { workers?: number }) => {
    // The tuned document may take the place of its source.
    const out = options.out === STANDARD ? undefined : options.out;
    await checkOutputs({ "the results": STANDARD, "--out": out }, { "--data": options.data });
    const pool = await openPool(here, options.workers ?? availableParallelism());
    try {
      await tuneAndReport(pool, await readExperiment(pool, source, options), options);
    } finally {
      pool.close();
    }
  });

experimentCommand(program, "link", "print the link that opens an experiment in the page")
  .option("--include-data", "put your table in the link, for anyone who has it to read", false)
  .addOption(baseOption())
  .action(async (source: string, options: SourceOptions & { base: string }) => {
    const pool = await openPool(here, 0);
    const link = linkTo(
      options.base,
      await encodeFragment(await portable(pool, await readExperiment(pool, source, options), options)),
    );
    if (link.length > LONGEST_SHARED_LINK)
      console.error("hdlab: mail and chat may cut a link this long; send the file.");
    console.log(link);
  });

addCourseCommands(program, here);

program
  .command("serve")
  .description("serve the page on 127.0.0.1 and print its address")
  .option("--port <n>", `the port (default: ${USUAL_PORT}, or any free one)`, wholeNumber(0, 65535))
  .action(async ({ port }: { port?: number }) => console.log(await serve(new URL("../site/", here), port)));

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`hdlab: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});
// Notes that nobody reads are no reason to stop.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`hdlab: ${printable(causeOf(error))}`);
  process.exitCode = error instanceof Refusal ? REFUSED : 1;
}
