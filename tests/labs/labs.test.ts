// The shipped labs on as many variants as a class has. That is some thousands of runs, so `npm test` tries fewer.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { hdlab } from "../web/support.ts";

test.each(readdirSync("web/assignments"))("%s passes the check on 200 variants", (name) => {
  expect(hdlab(["assignment", "check", `web/assignments/${name}`, "--variants", "200"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No faults found."),
  });
});
