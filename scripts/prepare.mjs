// @ts-check
// npm runs this after every install in the checkout, where nothing need be built, and when another project installs
// the lab from Git, where it is the only chance to build.
import { execSync } from "node:child_process";
import { realpathSync } from "node:fs";

const project = process.env.npm_config_local_prefix;

if (project === undefined || realpathSync(project) !== realpathSync(".")) {
  execSync("npm run build", { stdio: "inherit" });
}
