// Going to the course's pages. A file's text travels in the tab's history, which outlasts a reload.

import type { Assignment } from "../../../lab/course/assignment.ts";
import { MOST_SUBMISSION_BYTES, readSubmission } from "../../../lab/course/submission.ts";
import { Refusal } from "../../../lab/document/document.ts";
import { documentIn } from "../../../lab/links/file.ts";
import { encodeFragment, LONGEST_FRAGMENT } from "../../../lab/links/link.ts";

export function goTo(page: string, carried?: string): void {
  history.pushState({ carried }, "", `#${page}`);
  location.reload();
}

/** Throws a Refusal for an address that was copied from a page which held a file. */
export function carriedText(): string | undefined {
  const carried: string | undefined = history.state?.carried;
  if (!carried && /^#[a-z]+$/i.test(location.hash))
    throw new Refusal("This address holds no assignment. Open its file, or its whole link.");
  return carried;
}

export async function showInAddress(handout: Assignment): Promise<void> {
  const fragment = await encodeFragment(handout, "assignment");
  history.replaceState(
    { carried: JSON.stringify(handout) },
    "",
    `#${fragment.length <= LONGEST_FRAGMENT ? fragment : "assignment"}`,
  );
}

/** The text of a course file, or of the link in it. Throws a Refusal. */
export async function courseText(file: File): Promise<string> {
  if (file.size > MOST_SUBMISSION_BYTES)
    throw new Refusal(`${file.name} is larger than the limit of ${MOST_SUBMISSION_BYTES / 1e6} MB.`);
  const text = await file.text();
  return documentIn(text, /#submission-/i.test(text) ? "submission" : "assignment");
}

/** Opens a submission on the student's page. Throws a Refusal. */
export async function openFromFile(file: File): Promise<void> {
  const text = await courseText(file);
  readSubmission(text);
  goTo("submission", text);
}
