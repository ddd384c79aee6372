import { dataExamples } from "./data.ts";
import type { Example } from "./example.ts";
import { opening } from "./opening.ts";
import { paperExamples } from "./paper.ts";
import { sweepExamples } from "./sweeps.ts";

export const examples: Example[] = [opening, ...paperExamples, ...sweepExamples, ...dataExamples];
