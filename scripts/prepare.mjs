// @ts-check
// npm runs this after every install in the checkout, where nothing need be built, and when the lab is installed
// from Git or globally, where it is the only chance to build.
import { execSync } from "node:child_process";
import { mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { env } = process;
const isGlobal = env.npm_config_global === "true" || env.npm_config_location === "global";
const project = env.npm_config_local_prefix;

if (isGlobal && env._PACOTE_NO_PREPARE_) {
  // npm prepares its temporary clone with a second `npm install`, which inherits --global and so links the clone in
  // as the package. The package would be unpacked through that link and deleted with the clone.
  const installed = join(execSync("npm root --global", { encoding: "utf8" }).trim(), "hdlab");
  if (realpathSync(installed) === realpathSync(".")) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
} else if (isGlobal || project === undefined || realpathSync(project) !== realpathSync(".")) {
  // The build's own `npm ci` refuses to run with --global.
  const local = { ...env, npm_config_global: "false", npm_config_location: "project" };
  execSync("npm run build", { stdio: "inherit", env: local });
}
