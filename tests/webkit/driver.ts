// WebKitGTK, the engine of Safari, through its WebDriver on a virtual display.
import { spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { onTestFinished } from "vitest";

export async function webkitPage() {
  const port = await findFreePort("127.0.0.1");
  const command = ["-a", "-s", "-screen 0 1400x1000x24", process.env.HDLAB_WEBKIT, `--port=${port}`];
  const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
  onTestFinished(() => void process.kill(-driver.pid));
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, 60_000);
  const page = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser" }).build();
  // These run in reverse order.
  onTestFinished(() => page.quit());
  await page.manage().setTimeouts({ implicit: 30_000, script: 120_000 });
  await page.manage().window().setRect({ width: 1400, height: 950 });
  return page;
}

/** The path of a new file, for a file input. */
export function scratchFile(name, text) {
  const path = join(mkdtempSync(join(tmpdir(), "hdlab-webkit-")), name);
  writeFileSync(path, text);
  return path;
}
