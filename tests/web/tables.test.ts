import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../web/lab/document/document.ts";
import { datasets } from "../../web/lab/tables/datasets.ts";
import { readTable } from "../../web/lab/tables/parse.ts";
import { looksLikeIdentifier, MOST_TABLE_BYTES, rowsOfTable, tableFromRows } from "../../web/lab/tables/table.ts";

const CLEAN = 'name,height,pay,smoker\n"Lee, Bo",1.8,45500,yes\nAnn,1.625,-980,no\nZoë,,1250000,yes\n';
const TABLE = {
  columns: [
    { name: "name", levels: ["Ann", "Lee, Bo", "Zoë"] },
    { name: "height" },
    { name: "pay" },
    { name: "smoker", levels: ["no", "yes"] },
  ],
  rows: 3,
  values: new Float64Array([1, 0, 2, 1.8, 1.625, NaN, 45500, -980, 1250000, 1, 0, 1]),
};

const parseTable = (text) => readTable(text).table;
const rowsOf = (text) => rowsOfTable(parseTable(text));
const firstColumn = (cells, separator = "\t") =>
  rowsOf(`a${separator}b\n${cells.map((cell) => `${cell}${separator}7\n`).join("")}`).rows.map(([a]) => a);

function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
  return "not refused";
}

describe("ways of saving a table", () => {
  test("the clean file", () => {
    expect(readTable(CLEAN)).toStrictEqual({
      table: TABLE,
      notes: [expect.stringMatching(/missing: 1 in "height"/)],
      found: { separator: "comma", decimal: "point", header: 1, missing: [], totals: [] },
    });
  });

  test.each([
    ["byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
    ["CR alone", CLEAN.replaceAll("\n", "\r")],
    ["spaces before a quote", CLEAN.replace(/^/gm, "  ").replaceAll(",y", " , y")],
    ["rows of bare separators", CLEAN.replaceAll("\n", "\n,,,\n\n")],
    ["trailing empty columns", CLEAN.replaceAll("\n", ",,\n")],
    ["a leading empty column", CLEAN.replace(/^(?=.)/gm, ",")],
    ["Excel's hint", `sep=,\n${CLEAN}`],
    ["a Markdown fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    ["titles", `Staff, by height\nYear:,2024,,\n\n${CLEAN}`, /Line 2 was skipped as a title/],
    ["a row of dashes", CLEAN.replace("\n", "\n-,-,-,-\n"), /every cell is missing: 2/],
    ["a missing marker", CLEAN.replace(",,", ",#N/A,"), /1 in "height"/],
    ["thousands", CLEAN.replace("45500", '"45,500"').replace("1250000", '"1,250,000"'), /"45,500" was read as 45500/],
    ["currency", CLEAN.replace("45500", "$45500").replace("-980", "($980)").replace("125", "$125"), /without the "\$"/],
    [
      "a German spreadsheet",
      "name;height;pay;smoker\nLee, Bo;1,8;45.500;yes\nAnn;1,625;−980;no\nZoë;;1 250 000;yes",
      /decimal mark in "height"/,
    ],
  ])("%s", (_, text, note = /missing/) => {
    const { table, notes } = readTable(text);
    expect(table).toStrictEqual(TABLE);
    expect(notes.join("\n")).toMatch(note);
  });

  test("a random table in a random dialect reads back the same", () => {
    const label = fc.constantFrom(
      "red",
      "dark blue",
      "a,b",
      "x;y",
      'say "hi"',
      "two\nlines",
      "Ünï",
      "__proto__",
      "a|b",
    );
    const number = fc.oneof(
      fc.integer({ min: -99999, max: 99999 }).map((n) => n / 100),
      fc.double({ noNaN: true, noDefaultInfinity: true }).filter((x) => !/\.\d{3}$/.test(`${x}`) && !Object.is(x, -0)),
    );
    const rows = fc
      .array(fc.constantFrom(label, number), { minLength: 1, maxLength: 6 })
      .chain((kinds) => fc.array(fc.tuple(...kinds.map((kind) => fc.option(kind)), number), { minLength: 1 }));
    const dialect = fc.record({
      separator: fc.constantFrom(",", ";", "\t"),
      mark: fc.constantFrom(".", ","),
      end: fc.constantFrom("\n", "\r\n", "\n\n"),
      space: fc.constantFrom("", " "),
      missing: fc.constantFrom("", "NA", "?", "null"),
      start: fc.constantFrom("", "\ufeff", "Results\n\n"),
      quoteAll: fc.boolean(),
      padding: fc.nat(2),
    });
    const property = fc.property(rows, dialect, (rows, { separator, mark, end, space, missing, start, ...style }) => {
      const columns = rows[0].map((_, column) => `c${column}`);
      const write = (cell) => {
        const text = typeof cell === "number" ? `${cell}`.replace(".", mark) : (cell ?? missing);
        const isQuoted = style.quoteAll || /["\n]/.test(text) || text.includes(separator);
        return space + (isQuoted ? `"${text.replaceAll('"', '""')}"` : text) + space;
      };
      const lines = [columns, ...rows].map((row) => row.map(write).join(separator) + separator.repeat(style.padding));
      const table = parseTable(start + lines.join(end));
      expect(rowsOfTable(table)).toStrictEqual({ columns, rows });
      expect(tableFromRows(JSON.parse(JSON.stringify(rowsOfTable(table))))).toStrictEqual(table);
    });
    fc.assert(property, { seed: 5, numRuns: 500, endOnFailure: true });
  });

  test("any text gives a table that a document can carry, or a refusal", () => {
    const unit = fc.constantFrom(...',,;\t\n\n" 12.-a%', "NA", "\r");
    const property = fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => {
      if (refusalOf(() => parseTable(text)) !== "not refused") return;
      expect(tableFromRows(rowsOfTable(parseTable(text)))).toStrictEqual(parseTable(text));
    });
    fc.assert(property, { seed: 5, numRuns: 2000 });
  });
});

describe("headers", () => {
  test.each([
    ["1,2.5\n3,4\n", ["x1", "x2"], 2],
    ["1,5;2,5\n3,5;4,5\n", ["x1", "x2"], 2],
    ["Title\n5.1,,,red\n4.9,3,1,blue\n4.7,3,2,red\n", ["x1", "x2", "x3", "x4"], 3],
    [",a\n0,1.5\n1,2.5\n", ["index", "a"], 2],
    [",0,1\n0,1.5,2\n1,2.5,3\n", ["index", "0", "1"], 2],
    ["country,2019,2020\nPeru,3,4\nChad,5,6\n", ["country", "2019", "2020"], 2],
    [`a;b;c;d\n${"u;v;w;1,5\n".repeat(50)}`, ["a", "b", "c", "d"], 50],
    ["Survey, spring\n\na,b\n1,2\n3,5\n", ["a", "b"], 2],
    ["colour,size\nred,big\n", ["colour", "size"], 1],
  ])("case %#", (text, columns, rows) => {
    expect(rowsOf(text).columns).toEqual(columns);
    expect(parseTable(text).rows).toBe(rows);
  });
});

describe("cells", () => {
  test.each([
    [
      ["NA", "n/a", "NaN", "null", "?", "-", "#N/A", "None", "0"],
      [...Array(8).fill(null), 0],
    ],
    [
      ["1,234", "0,5"],
      [1.234, 0.5],
    ],
    [
      ["1,234", "0.5"],
      [1234, 0.5],
    ],
    [
      ["1.234,5", "1.234"],
      [1234.5, 1234],
    ],
    [
      ["1'234.5", "1,23,456", "1E-3"],
      [1234.5, 123456, 0.001],
    ],
    [
      ["12 %", "7.5%"],
      [12, 7.5],
    ],
    [
      ["1st", "2nd", "None"],
      ["1st", "2nd", "None"],
    ],
    [
      ["0", "1", "2", "0", "3+", "3+", "3+"],
      ["0", "1", "2", "0", "3+", "3+", "3+"],
    ],
    [
      ["average", "good", "average"],
      ["average", "good", "average"],
    ],
    [
      ["yes", " YES", "yes", "no", "No"],
      ["yes", "yes", "yes", "No", "No"],
    ],
    [
      ["No", "no", "YES", "yes", "yes"],
      ["No", "No", "yes", "yes", "yes"],
    ],
    [
      ["north.", "north", "north", "A+", "A-"],
      ["north", "north", "north", "A+", "A-"],
    ],
  ])("%j", (cells, values) => expect(firstColumn(cells)).toEqual(values));

  test("a few numbers among words are text, with a note", () => {
    expect(readTable("a,b\nred,1\nblue,2\n7,4\n").notes).toEqual([
      expect.stringMatching(/"a" was read as text.*line 4/),
    ]);
  });
});

test.each([
  ['a,b\n"1,234",1\n"5,678",2\n', /Line 2, column "a": "1,234" may be 1234 or 1.234/],
  ["a;b\n987;1\n1.234;2\n", /Line 3, column "a": "1.234" may be 1.234 or 1234/],
  ["a;b\n1,5;1\n2.5;2\n", /Line 2, column "a".*decimal comma.*line 3/],
  ['Title\r\n\r\na,b\r\n"x\r\ny",1\r\nz,oops\r\nz,3\r\n', /Line 6, column "b": "oops" is not a plain number/],
  ["a,b\n1,2\n3 kg,4\n5,6\n", /Line 3, column "a": "3 kg".*Remove the unit/],
  ["a,b\ncm,kg\n1,2\n3,4\n", /Line 2, column "a": "cm".*units/],
  ["a,b\n1,2\n1e999,4\n", /Line 3, column "a"/],
  ["sep=;\na;b;c\n1;2;3\n4;5\n", /Line 4 has 2 cells, but the header on line 2 has 3/],
  ["a,b\n1,2\n3,5,4\n", /Line 3 has 3 cells.*quotes/],
  ["a,b\n1,5,2,5\n3,5,4,5\n", /Line 2 has 4 cells, but the header on line 1 has 2/],
  ["a\n1,5\n2,5\n", /Line 2: "1,5" may be two cells or one number/],
  ["a;b\n1,2\n3,4.5\n5,6\n", /Line 1 looks like a header separated by ";"/],
  ["a\n1\n2\n", /one column/],
  ["a,b\nx,1\ny,2\nTotal,4\n", /Line 4 looks like a row of totals/],
  ["a,b\n1,2\n2,3\n4,5\n7,10\n", /Line 5 looks like a row of totals/],
  ["a,b,a\n1,2,3\n", /Line 1: columns 1 and 3 are both called "a"/],
  ['a,b\n1,x\n2,"y\n3,z\n', /Line 3, column 2: a quote opens/],
  [Buffer.from("a,b\n1,2\n", "utf16le").toString(), /Line 1 is not UTF-8/],
  [Buffer.from("a,b\n1,é\n", "latin1").toString(), /Line 2 is not UTF-8/],
  ["a,b\n", /no rows/],
  [" \n,,\n", /empty/],
])("broken file %# is refused with its cause", (text, message) =>
  expect(refusalOf(() => parseTable(text))).toMatch(message),
);

test("a table past a limit is refused", () => {
  const header = (columns) => `${"a,".repeat(columns - 1)}a\n`;
  expect(refusalOf(() => parseTable("1".repeat(MOST_TABLE_BYTES + 1)))).toMatch(/500 MB/);
  expect(refusalOf(() => parseTable(header(10_001).repeat(2)))).toMatch(/10,000 columns/);
  expect(refusalOf(() => parseTable(header(10_000).repeat(30) + "1\n".repeat(5000)))).toMatch(/50,000,000 cells/);
  expect(refusalOf(() => parseTable("\n".repeat(5_000_001)))).toMatch(/5,000,000 lines/);
  expect(refusalOf(() => parseTable(",".repeat(1_000_001)))).toMatch(/1,000,000 characters/);
});

test.each([
  [null, ""],
  [{ columns: ["a"], rows: [[1]], row: 1 }, ".row"],
  [{ columns: ["a", "a"], rows: [[1, 2]] }, ".columns.1"],
  [{ columns: ["a"], rows: [] }, ".rows"],
  [{ columns: ["a"], rows: [[1], [1, 2]] }, ".rows.1"],
  [{ columns: ["a"], rows: [[1], [null], ["2"]] }, ".rows.2.0"],
  [{ columns: ["a"], rows: [["x"], [2]] }, ".rows.1.0"],
  [{ columns: ["a", "b"], rows: [[1, true]] }, ".rows.0.1"],
])("inline rows %j are refused at their path", (data, path) => {
  expect(refusalOf(() => tableFromRows(data)).split(":")[0]).toBe(`objective.data${path}`);
});

test.each([
  ["name", (row) => `n${row}`, true],
  ["town", (row) => `t${row % 150}`, true],
  ["colour", (row) => `c${row % 5}`, false],
  ["sample", (row) => row + 1, true],
  ["PassengerId", (row) => 7 * row + 100, true],
  ["group_id", (row) => row % 5, false],
  ["acid", (row) => 7 * row, false],
  ["year", (row) => 1700 + row, false],
  ["x", (row) => row, false],
  ["c0", (row) => row + 1, false],
  ["mass", (row) => row + 0.5, false],
])("whether %s is an identifier", (name, cell, expected) => {
  const rows = Array.from({ length: 300 }, (_, row) => [cell(row), 1, 2]);
  expect(looksLikeIdentifier(tableFromRows({ columns: [name, "b", "c"], rows }), 0)).toBe(expected);
});

// Links name these sets. A set that needs a change gets a new name instead.
const CHECKSUMS = {
  penguins: "4ea71421db17eb333da3bb05ee8321181ce5167f21023a4c880a36c76944e6d7",
  "election-1996": "57e7acf4d2ed598c1709357f9a0aa984406c5116f1878051330930d20b86aaf4",
  engel: "0d178092651ae441eec00f6e57cff8887dc6cb4ef99b261a4290c29283b84f8d",
};

test("the data sets never change", async () => {
  const found = {};
  for (const { name, target, load } of datasets) {
    const data = rowsOfTable(await load());
    expect(data.columns.at(-1)).toBe(target);
    found[name] = createHash("sha256").update(JSON.stringify(data)).digest("hex");
  }
  expect(found).toEqual(CHECKSUMS);
});
