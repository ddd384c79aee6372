// The commands for instructors. Their code loads only when one of them runs.
import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { openPool } from "../lab/workers/node-host.ts";
import type { Pool } from "../lab/workers/pool.ts";
import { baseOption, wholeNumber, workersOption } from "./arguments.ts";
import type { GradeOptions } from "./course-grade.ts";

/** A class is many small runs, so all but the very smallest are worth a worker. */
export const CLASS_LOCAL_SECONDS = 0.001;

export function addCourseCommands(program: Command, folder: URL): void {
  const withPool = async (workers: number | undefined, use: (pool: Pool) => Promise<void>): Promise<void> => {
    const pool = await openPool(folder, workers ?? availableParallelism(), CLASS_LOCAL_SECONDS);
    await use(pool).finally(() => pool.close());
  };
  const actions = (): Promise<typeof import("./course-assignment.ts")> => import("./course-assignment.ts");
  const assignment = program.command("assignment").description("check an assignment, or hand it out");
  const subcommand = (name: string, description: string): Command =>
    assignment
      .command(name)
      .description(description)
      .argument("<file>", "the instructor's copy, or - for standard input");

  subcommand("check", "try many variants; the exit status is 1 if any has a fault")
    .option(
      "--variants <n>",
      "how many ids to try, besides the ends of the ranges (default: 200)",
      wholeNumber(1, 100_000),
    )
    .option("--roster <file>", "also try the variants of these students")
    .addOption(workersOption())
    .action((file: string, options: { variants?: number; roster?: string; workers?: number }) =>
      withPool(options.workers, async (pool) => (await actions()).checkAndReport(pool, file, options)),
    );
  subcommand("link", "print the link for students, which holds no solutions")
    .addOption(baseOption())
    .action((file: string, { base }: { base: string }) =>
      withPool(1, async (pool) => (await actions()).printLink(pool, file, base)),
    );
  subcommand("copy", "print the file for students, which holds no solutions").action((file: string) =>
    withPool(1, async (pool) => (await actions()).printCopy(pool, file)),
  );

  program
    .command("grade")
    .description("run a class's submissions again and print their scores")
    .argument("<assignment>", "the instructor's copy")
    .argument("<submissions...>", "folders, ZIP files, submission files or links")
    .option("--roster <file>", "the class list: a CSV, or one id a line (default: the gradebook)")
    .option("--marks <file...>", "scores, comments and picks saved from the page; the first wins a conflict")
    .option(
      "--assign <id=owner>",
      "count the files with a mistyped id, or one file by its name, for their owner; may be repeated",
      (pair: string, earlier: string[] = []) => [...earlier, pair],
    )
    .option("--json", "print the scores as JSON, not a table")
    .option("--csv <file>", "write the scores and answers as CSV")
    .option("--feedback <folder>", "write a feedback file for each student")
    .option("--gradebook <file>", "a gradebook exported from Canvas, Moodle, Blackboard or Brightspace, to fill in")
    .option("--out <file>", "where to write the filled gradebook")
    .option("--column <name>", "the gradebook's column (default: the one with the assignment's title)")
    .option("--maximum <points>", "what that column is out of, where the gradebook does not say")
    .option("--replace", "also write over scores that are in the gradebook and differ")
    .option("--partial", "also fill in totals that lack a written answer's score")
    .option("--gradescope <path>", "write results.json for one student, or a folder of them for a class")
    .option("--metadata <file>", "Gradescope's submission_metadata.json: only the sender's own id counts")
    .addOption(workersOption())
    .action((file: string, submissions: string[], options: GradeOptions & { workers?: number }) =>
      withPool(options.workers, async (pool) =>
        (await import("./course-grade.ts")).gradeAndReport(pool, file, submissions, options),
      ),
    );
}
