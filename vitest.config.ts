import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// The time limits only catch hangs; speed is measured by `npm run bench`.
const limits = { testTimeout: 180_000, hookTimeout: 180_000 };
const inBrowser = { expect: { poll: { timeout: 30_000 } } };

const project = (name: string, options = {}) => ({
  test: { name, include: [`tests/${name}/*.test.ts`], ...limits, ...options },
});

export default defineConfig({
  test: {
    // Vitest would leave one core idle, which is half of a small machine.
    maxWorkers: Math.min(availableParallelism(), 4),
    projects: [
      project("web"),
      project("labs", { testTimeout: 900_000 }),
      project("tex"),
      project("browser", inBrowser),
      project("webkit", inBrowser),
      project("walk", inBrowser),
    ],
  },
});
