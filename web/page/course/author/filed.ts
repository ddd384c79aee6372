// Whether the instructor's copy that is being edited is also in a file.

import type { Assignment } from "../../../lab/course/assignment.ts";
import { canonicalJson } from "../../../lab/course/canonical.ts";
import { jsonFile } from "../../../lab/course/schema.ts";
import { download } from "../../ui/download.ts";
import { isInFile, noteInFile } from "../common/not-in-file.tsx";

const nameOf = ({ id }: Assignment): string => `assignment ${id}`;

export const isCopyInFile = (copy: Assignment): boolean => isInFile(nameOf(copy), canonicalJson(copy));

export const noteCopyInFile = (copy: Assignment): void => noteInFile(nameOf(copy), canonicalJson(copy));

export function saveInstructorsCopy(copy: Assignment): void {
  download(jsonFile(copy, `${copy.id}-instructor`));
  noteCopyInFile(copy);
}
