import { defineConfig } from "vitest/config";

// The time limits only catch hangs; speed is measured by `npm run bench`.
const limits = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: "web", include: ["tests/web/*.test.ts"], ...limits } },
      { test: { name: "tex", include: ["tests/tex/*.test.ts"], ...limits } },
      {
        test: {
          name: "browser",
          include: ["tests/browser/*.test.ts"],
          fileParallelism: false,
          expect: { poll: { timeout: 30_000 } },
          ...limits,
        },
      },
    ],
  },
});
