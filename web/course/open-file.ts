import { Refusal } from "../engine/document.ts";
import type { Lab } from "../state/lab.ts";
import { readAssignment } from "./assignment-file.ts";
import { openEditor } from "./author/editor.tsx";
import { draftOf } from "./drafts.ts";
import { courseText, goTo, openFromFile } from "./navigate.ts";

/** A submission or the students' copy opens on the student's page, and the instructor's copy in the editor. */
export async function openCourseFile(lab: Lab, file: File): Promise<void> {
  if (/\.zip$/i.test(file.name))
    return lab.say("To grade a ZIP of submissions, choose Assignments, then Grade submissions.", true);
  try {
    const text = await courseText(file);
    if (/"kind"\s*:\s*"submission"/.test(text)) return await openFromFile(file);
    const assignment = await readAssignment(lab.pool, text);
    if (assignment.copy === "student") goTo("assignment", text);
    else openEditor(await draftOf(lab.pool, assignment));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    lab.say(error.message, true);
  }
}
