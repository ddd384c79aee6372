// The files that come with a class's submissions and are none: rosters, and what the course site adds.
import { ID_HEAD, type ListFile, readClassList } from "./class-list.ts";
import { senderOf } from "./sender.ts";

const ID = /^([\w.+-]{1,64}@[\w.-]+|#?[a-z_-]{0,20}\d\w*)$/i;

/** The roster or gradebook that this file is, if any. Throws a Refusal for one that is named so and cannot be read. */
export function classListIn(path: string, text: string): ListFile | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (senderOf(path) || !/\.(csv|tsv|txt)$|^[^.]*$/i.test(name) || !text.trim()) return undefined;
  const isNamedSo = /roster|class.?list|students|participants|grade/i.test(name);
  let list: ListFile;
  try {
    list = readClassList(text);
  } catch (error) {
    if (isNamedSo || /\.[ct]sv$/i.test(name)) throw error;
    return undefined;
  }
  const { heads, records } = list;
  // The scores that an earlier grading wrote have ids too, but only of those who handed in.
  if (heads.includes("not yet scored")) return undefined;
  const hasId = (cells: string[]): boolean => cells.some((cell) => ID.test(cell));
  // A table of results has whole numbers too, but not only those.
  const isOfIds = records.every(
    (cells, at) => (hasId(cells) || (at === 0 && records.length > 2)) && !cells.some((cell) => /^-?\d*\.\d/.test(cell)),
  );
  return isNamedSo || isOfIds || heads.some((head) => ID_HEAD.test(head)) ? list : undefined;
}

/** Tells Blackboard's receipt for an attempt that has files, and Brightspace's index, among these paths. */
export function isSitesOwn(paths: string[]): (path: string) => boolean {
  const own = new Set<string>();
  for (const path of paths) {
    const site = senderOf(path)?.site;
    if (site === "blackboard") own.add(`${/^.*?_attempt_[\d-]+(?=_)/.exec(path)?.[0]}.txt`);
    if (site === "brightspace") own.add(`${/^(.*?\/)??(?=\d+-\d+ - )/.exec(path)?.[0]}index.html`);
  }
  return (path) => own.has(path);
}
