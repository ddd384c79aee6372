// Whom the course site says a file is from, by the name that it gave the file or its folder.

export interface Sender {
  site: "canvas" | "moodle" | "blackboard" | "brightspace";
  /** A student's or a group's, and empty if it is anonymous. For Blackboard, a title and then a username. */
  name: string;
  /** Tells this sender from the site's others. */
  number: string;
}

const CANVAS_END = String.raw`(?:[1-9]\d*_|text\.html|link\.html)`;
/** "LATE_anon_aB3dE_9001_lab.json" */
const CANVAS_ANONYMOUS = new RegExp(String.raw`^(?:late_)?anon_([a-z\d]{5})_${CANVAS_END}`, "i");
/** "doejane_LATE_101_9001_lab.json": the name, the user's number and the file's. */
const CANVAS = new RegExp(String.raw`^(\S*?)_(?:late_)?([1-9]\d*)_${CANVAS_END}`, "i");
/** "_2027_10_15_", "_15_10_2027" and "_20271015_1030_" are no numbers of Canvas's. */
const DATE = /^_(20\d\d_[0-3]?\d_[0-3]?\d|[0-3]?\d_[0-3]?\d_20\d\d|20\d\d[01]\d[0-3]\d_[0-2]\d([0-5]\d){0,2})(?!\d)/;
/** "Jane Doe_11_assignsubmission_file". The default group has no number. */
const MOODLE = /^(.*?)_(?:(\d+)_)??assignsubmission_/i;
/** "Lab 1_jdoe_attempt_2027-01-05-10-00-00_lab.json" */
const BLACKBOARD = /^(.+?_.+?)_attempt_\d{4}-\d\d-\d\d/;
/** "501-77 - Jane Doe - Jan 5, 2027 1000 AM": the user's or group's number, and the assignment's. */
const BRIGHTSPACE = /^([1-9]\d*)-[1-9]\d* - (.+?) ?- [^-]*\b20\d\d\b/;
const ANONYMOUS = /^(participant|anonymous( user| learner| student)?( ?\d+)?)$/i;

/** Whether what stands for the file's number in a name like Canvas's is a small number or a year. */
export const hasSmallNumber = (path: string, { number }: Sender): boolean =>
  new RegExp(String.raw`_${number}_(\d\d?|20\d\d)_`).test(path);

/** The match that ends first counts: a student chooses the end of a file's name, but not its beginning. */
function senderIn(part: string, isFolder: boolean): Sender | undefined {
  const found: [end: number, Sender][] = [];
  const read = (site: Sender["site"], pattern: RegExp, nameAt: number, numberAt: number): void => {
    const match = pattern.exec(part.slice(0, 400));
    if (!match) return;
    const name = match[nameAt] ?? "";
    if (pattern === CANVAS && DATE.test(part.slice(name.length))) return;
    found.push([match[0].length, { site, name: name.replace(ANONYMOUS, ""), number: match[numberAt] ?? name }]);
  };
  // Canvas makes no folders.
  if (!isFolder) read("canvas", CANVAS_ANONYMOUS, -1, 1);
  if (!isFolder) read("canvas", CANVAS, 1, 2);
  read("moodle", MOODLE, 1, 2);
  read("blackboard", BLACKBOARD, 1, 1);
  read("brightspace", BRIGHTSPACE, 2, 1);
  const [first] = found.toSorted(([a], [b]) => a - b).map(([, sender]) => sender);
  // Blackboard begins with a title such as "HW_1_2", whose numbers are too small to be Canvas's.
  const blackboard = found.find(([, { site }]) => site === "blackboard")?.[1];
  return blackboard && first?.site === "canvas" && hasSmallNumber(part, first) ? blackboard : first;
}

/** `isShared` says which ZIPs hold a class's files, so that their own names mean nothing. */
export function senderOf(path: string, isShared = (_zip: string): boolean => false): Sender | undefined {
  const parts = path.split("/");
  for (const [at, part] of parts.entries()) {
    const isStudentsZip = /\.zip$/i.test(part) && !isShared(parts.slice(0, at + 1).join("/"));
    const sender = senderIn(part, at < parts.length - 1 && !isStudentsZip);
    if (sender) return sender;
  }
}

/** The senders that version 1 of the grader may have read in this path. Its picks have one in their fingerprints. */
export function formerSendersOf(path: string): (Sender | undefined)[] {
  // It read names in some ZIPs as Latin-1.
  const garbled = Array.from(new TextEncoder().encode(path), (byte) => String.fromCharCode(byte)).join("");
  return [...new Set([path, garbled])].map((read) => {
    for (const part of read.split("/")) {
      const [, name, number, moodle] =
        /^(.*?)_(?:late_)?(\d+)_(?:(assignsubmission_)|\d+_|text\.html|link\.html)/i.exec(part) ?? [];
      if (name !== undefined && number && (moodle || part.includes(".")))
        return { site: moodle ? "moodle" : "canvas", name, number };
    }
    return undefined;
  });
}
