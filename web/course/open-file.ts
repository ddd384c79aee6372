import type { Lab } from "../state/lab.ts";

export async function openCourseFile(lab: Lab, _file: File): Promise<void> {
  lab.say("This version cannot open assignments.", true);
}
