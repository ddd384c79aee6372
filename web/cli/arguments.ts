// Options that several commands share.
import { InvalidArgumentError, Option } from "commander";
import { BASE_RULE, baseIn, MOST_WORKERS } from "../api/limits.ts";
import { USUAL_PORT } from "./serve.ts";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} up to ${most}.`);
  };
}

function address(text: string): string {
  const base = baseIn(text);
  if (base) return base;
  throw new InvalidArgumentError(`It ${BASE_RULE}`);
}

export const baseOption = (description = "the page's address"): Option =>
  new Option("--base <url>", description).argParser(address).default(`http://127.0.0.1:${USUAL_PORT}/`);

export const workersOption = (): Option =>
  new Option("--workers <n>", "threads to use (default: one for each core)").argParser(wholeNumber(1, MOST_WORKERS));
