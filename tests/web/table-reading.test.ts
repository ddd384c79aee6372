import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { decodeLink } from "../../web/lab/links/link.ts";
import { digestOf } from "../../web/lab/tables/digest.ts";
import { tableInFile } from "../../web/lab/tables/file.ts";
import { readTable } from "../../web/lab/tables/parse.ts";
import { Question, withAnswer } from "../../web/lab/tables/reading.ts";
import { rowsOfTable } from "../../web/lab/tables/table.ts";
import { hdlab, load, pool, readJson } from "./support.ts";

const read = (text, reading = {}) => rowsOfTable(readTable(text, reading).table);
/** Rows as "1|a 2|b", in which a missing value is nothing. */
const brief = ({ columns, rows }) => [columns, ...rows].map((row) => row.join("|")).join(" ");

function questionOf(text) {
  try {
    readTable(text);
  } catch (error) {
    if (error instanceof Question) return error;
    throw error;
  }
  throw new Error("Nothing was asked.");
}

test.each([
  [" 0.00632  18.00   2.310\n 0.02731   0.00   7.070\n", "x1|x2|x3 0.00632|18|2.31 0.02731|0|7.07"],
  [
    '18.0   8  3504.\t"ford torino"\n15.0   ?  3693.\t"fiat 128"\n',
    "x1|x2|x3|x4 18|8|3504|ford torino 15||3693|fiat 128",
  ],
  ["t y\n1,5 2,5\n3,5  4\n", "t|y 1.5|2.5 3.5|4"],
  ["1,5 2,5\n3,5 4,5\n", "x1|x2 1.5|2.5 3.5|4.5"],
  ["a\tb\n1\t\t2\n3\t4\n5\t7\n", "a|b 1|2 3|4 5|7"],
  ["full name,y\nAnn Lee,1\nBo Chen,2\n", "full name|y Ann Lee|1 Bo Chen|2"],
  ["room\ty\nRoom 12\t1\nRoom 14\t2\n", "room|y Room 12|1 Room 14|2"],
  ['# From "the lab, 2026\n# a, b\nt,y\n1,2\n#3,4\n  # checked\n5,7\n# end', "t|y 1|2 5|7"],
  ["# made by NumPy\n# t y\n1 2\n5 7\n", "t|y 1|2 5|7"],
  ["# a comment\n1 2 3\n5 7 4\n", "x1|x2|x3 1|2|3 5|7|4"],
  ["Title\n#,y\n1,2\n2,7\n", "#|y 1|2 2|7"],
  ["colour,y\n#ff0000,2\nblue,3\n# late, sorry\n#00ff00,7\n", "colour|y #ff0000|2 blue|3 #00ff00|7"],
  ["t,y\n1,2\n#N/A,3\n5,7\n", "t|y 1|2 |3 5|7"],
  ['a,y\n"one\n# two",2\nb,3\n', "a|y one\n# two|2 b|3"],
  ["red,big\nblue,big\nred,small\n", "x1|x2 red|big blue|big red|small"],
  ["colour,size\nblue,big\nred,small\n", "colour|size blue|big red|small"],
])("spaces, comments and text alone: %j", (text, table) => expect(brief(read(text))).toBe(table));

test("a table of text alone says which way its first line was read", () => {
  expect(readTable("colour,size\nblue,big\n").notes).toEqual([expect.stringMatching(/Line 1 was read as the header/)]);
});

describe("totals", () => {
  const SHOPS = "shop,units,price\na,12,9.5\nb,7,2.25\nc,30,8\nd,4,1.5\ne,19,4.75\nf,11,6.1\n";
  test.each([
    "Total 2026,83,32.1",
    "Yhteensä,83,32.1",
    ",83,32.1",
    "All shops,83,5.35",
    "Average,13.83,5.35\nMax,30,9.5",
    "Höchstwert,30,9.5\nMittel,13.8,5.35",
    "\ncount,6,6\nmean,13.833,5.35\nstd,9.411,3.152\nmin,4,1.5\n50%,11.5,5.425\nmax,30,9.5",
  ])("%j is left out, with a note", (last) => {
    expect(read(SHOPS + last)).toEqual(read(SHOPS));
    expect(readTable(SHOPS + last).notes.join()).toMatch(/left out as totals/);
  });

  test("are found under a column of years, and with decimal commas", () => {
    const years = "year;y;z\n2021;1.200;0,5\n2022;980;1,25\n2023;1.450;2\n";
    expect(read(`${years}Total 2026;3.630;3,75`)).toEqual(read(years));
  });

  test.each([
    `${SHOPS}Total,15,3`,
    `${SHOPS}Max,25,3`,
    "name,n,y\na,1,3\nb,2,6\nc,4,12\nd,8,24\ne,16,48\nf,32,96\ng,64,192\nh,128,384",
    "name,x,y\na,1,2\nb,2,5\nc,3,7\nd,4,9\ne,4,9",
    "x,y\n100,200\n200,400\n400,800\n500,1000\n300,600",
  ])("are not seen in %j", (text) => expect(read(text).rows).toHaveLength(text.split("\n").length - 1));

  test.each([
    ["a,b\n1,2\n2,3\n4,5\n7,10\n", 3, 4],
    [`${SHOPS}Total,90,40`, 6, 7],
    [`${SHOPS}Total,83,`, 6, 7],
    [SHOPS.replace("\n", "\nGesamt,83,32.1\n"), 6, 7],
    [`${SHOPS.replace("d,", "Nord,49,19.75\nd,")}Süd,34,12.35\n`, 6, 8],
    ["k,a,b\nx,1,2\ny,5,3\nSubtotal,6,5\nz,2,2\nw,1,7\nSubtotal,3,9\nv,3,3\n", 5, 7],
  ])("are asked about in %j", (text, without, within) => {
    const counts = questionOf(text).answers.map((answer) => read(text, withAnswer({}, answer)).rows.length);
    expect(counts).toEqual([without, within]);
  });
});

describe("choices", () => {
  test.each([
    ["a;b,c\n1;2,3\n4;5,6\n", { separator: "comma" }, "a;b|c 1;2|3 4;5|6"],
    ["a,b\n1.234,1\n", { decimal: "comma" }, "a|b 1234|1"],
    ["1,2\n3,5\n", { header: 1 }, "1|2 3|5"],
    ["x,y\na,b\n1,2\n", { header: 2 }, "a|b 1|2"],
    ["a,b\nc,d\n", { header: 0 }, "x1|x2 a|b c|d"],
    ["region,y\nNA,1\nEU,NA\n,2\n", { missing: [] }, "region|y NA|1 EU| |2"],
    ["a,y\n-999.0,1\n2,none given\n3,4\n", { missing: ["-999", "None given"] }, "a|y |1 2| 3|4"],
    ['a,b\ncm,"kg\n1,2\n9,9\n8,8\n3,5\n', { skip: "2, 4-5" }, "a|b 1|2 3|5"],
    ["a,b\nx,1\n# y,2\nz,7\n", { keep: "3" }, "a|b x|1 # y|2 z|7"],
  ])("%j with %j", (text, reading, table) => expect(brief(read(text, reading))).toBe(table));

  test.each([
    ['a,b\n"1,234",1\n', ["a|b 1234|1", "a|b 1.234|1"]],
    ["a,b\n1,2\n3,oops\n4,7\n", ["a|b 1|2 3| 4|7", "a|b 1|2 4|7"]],
    ["a,b\n1,2\n4,7\nSource: a survey\n", ["a|b 1|2 4|7"]],
  ])("each answer to the question about %j gives a table", (text, tables) => {
    expect(questionOf(text).answers.map((answer) => brief(read(text, withAnswer({}, answer))))).toEqual(tables);
  });

  test("the encoding is the one chosen, and is never guessed", async () => {
    const western = Buffer.from("y,\xa4\n1,caf\xe9", "latin1");
    const inFile = async (bytes, encoding) => brief(rowsOfTable((await tableInFile(bytes, { encoding })).table));
    expect(await inFile(western, "windows-1252")).toBe("y|¤ 1|café");
    expect(await inFile(western, "iso-8859-15")).toBe("y|€ 1|café");
    expect(await inFile(Buffer.from("\ufeffy,€\n1,2", "utf16le"), "utf-16")).toBe("y|€ 1|2");
    await expect(inFile(Buffer.from("y,z\n1,caf\xe9", "latin1"), undefined)).rejects.toBeInstanceOf(Question);
  });

  test("given to hdlab are stored, so that a link finds its table with none", async () => {
    const folder = mkdtempSync(join(tmpdir(), "hdlab-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, "table.csv");
    writeFileSync(file, "région;y\nx;y\nNA;1.200\nEU;3.400\nNA;1.400\n", "latin1");
    const document = { objective: { kind: "regression" }, steps: 0, methods: [{ kind: "adam", stepSize: 1 }] };
    expect(hdlab(["run", "-", "--data", file], document).stderr).toContain("--encoding windows-1252");
    const options = ["--encoding", "latin1", "--skip", "2", "--decimal", ",", "--missing", ""];
    const link = hdlab(["link", "-", "--data", file, ...options], document).stdout;
    const reading = { encoding: "latin1", decimal: "comma", missing: [], skip: "2" };
    expect(JSON.parse(await decodeLink(link)).objective.data.reading).toEqual(reading);
    // The residuals are 100, 0 and -100.
    expect(JSON.parse(hdlab(["run", link, "--data", file, "--json"]).stdout).minimum).toBeCloseTo(1e4 / 3, 6);
  });

  test("stay with the rows in a saved file", async () => {
    const data = { columns: ["t", "y"], rows: [[1, 2]], reading: { header: 2 } };
    const experiment = await load({
      objective: { kind: "regression", data },
      methods: [{ kind: "adam", stepSize: 1 }],
    });
    expect(pool.data.attach(experiment).objective.data).toEqual(data);
  });
});

// The digests are those that the reader of the first release gave.
test.each(readJson("released/tables.json"))("a released link still finds $name", async ({ text, data }) => {
  expect(await digestOf((await tableInFile(Buffer.from(text), {}, data)).table)).toBe(data.digest);
});
