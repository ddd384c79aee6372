// Whether the instructor's copy that is being edited is also in a file.
import { download } from "../../ui/download.ts";
import type { Assignment } from "../assignment.ts";
import { canonicalJson } from "../canonical.ts";
import { isInFile, noteInFile } from "../not-in-file.tsx";
import { jsonFile } from "../schema.ts";

const nameOf = ({ id }: Assignment): string => `assignment ${id}`;

export const isCopyInFile = (copy: Assignment): boolean => isInFile(nameOf(copy), canonicalJson(copy));

export const noteCopyInFile = (copy: Assignment): void => noteInFile(nameOf(copy), canonicalJson(copy));

export function saveInstructorsCopy(copy: Assignment): void {
  download(jsonFile(copy, `${copy.id}-instructor`));
  noteCopyInFile(copy);
}
