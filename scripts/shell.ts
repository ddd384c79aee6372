import { delimiter } from "node:path";
import spawn from "cross-spawn";
import which from "which";

/** A failure that one line explains: printed without a stack trace. */
export class SetupError extends Error {}

export function findProgram(...names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find((path) => path !== null) ?? undefined;
}

/** Runs a program on this terminal; true if it succeeded. */
export function attempt(program: string, args: string[], env: NodeJS.ProcessEnv = {}): boolean {
  return spawn.sync(program, args, { stdio: "inherit", env: { ...process.env, ...env } }).status === 0;
}

export function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  if (!attempt(program, args, env)) throw new SetupError(`${program} ${args[0] ?? ""} failed; see above.`);
}

/** The first dotted number that `program --version` prints, as major + minor/1000; 0 if there is none. */
export function versionOf(program: string | undefined): number {
  const text = program ? spawn.sync(program, ["--version"], { encoding: "utf8" }).stdout : "";
  const [, major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(text ?? "") ?? [];
  return Number(major) + Number(minor) / 1000;
}

export function pathWith(...folders: string[]): string {
  return [...folders, process.env.PATH].join(delimiter);
}
