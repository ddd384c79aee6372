import shipped from "virtual:student-copies";
import { portableAssignment, readAssignment } from "../../lab/course/assignment-file.ts";
import { Refusal } from "../../lab/document/document.ts";
import type { Lab } from "../state/lab.ts";
import { openEditor } from "./author/editor.tsx";
import { noteCopyInFile } from "./author/filed.ts";
import { draftOf, idLike, randomName } from "./common/drafts.ts";
import { courseText, goTo, openFromFile } from "./common/navigate.ts";

/** A submission or the students' copy opens on the student's page, and the instructor's copy in the editor. */
export async function openCourseFile(lab: Lab, file: File): Promise<void> {
  if (/\.zip$/i.test(file.name))
    return lab.say("To grade a ZIP of submissions, choose Assignments, then Grade submissions.", true);
  try {
    const text = await courseText(file);
    if (/"kind"\s*:\s*"submission"/.test(text)) return await openFromFile(file);
    const assignment = await readAssignment(lab.pool, text);
    if (assignment.copy === "student") return goTo("assignment", text);
    // A copy that the editor saved says which copy it is. A lab as it is shipped does not, and has everyone's id.
    if (JSON.parse(text).copy || !shipped.some(({ id }) => id === assignment.id)) {
      const draft = await draftOf(lab.pool, assignment);
      noteCopyInFile(draft.assignment);
      return openEditor(draft);
    }
    const own = { ...portableAssignment(lab.pool, assignment), id: idLike(assignment.id) };
    openEditor({ key: randomName(), savedAt: Date.now(), assignment: own });
    lab.say(
      `Your copy has an id of its own. If you have already handed this file out, set the id back to “${assignment.id}”.`,
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    lab.say(error.message, true);
  }
}
