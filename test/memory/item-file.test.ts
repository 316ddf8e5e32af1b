import { symlinkSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isoDate } from "../../src/memory/file/date.ts";
import { parseItem } from "../../src/memory/file/parse.ts";
import { tidyTitle, tidyWhy } from "../../src/memory/file/sections.ts";
import { newItemText, reviseItemText } from "../../src/memory/file/serialize.ts";
import { createRepo, item } from "../support/repo.ts";
import { openSession } from "../support/session.ts";

const CLEAN = `---
id: k7m2xq
kind: rule
files: [src/web]
created: 2026-12-25
---
# Não use axios

It retries.
Twice.
`;

test.each([
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["other letter case", CLEAN.replace("kind: rule", "Kind: RULE").replace("files", "Files")],
  ["one string for a list", CLEAN.replace("[src/web]", "src/web")],
  ["a block list", CLEAN.replace("[src/web]", "\n- src/web")],
  ["trailing spaces and blank lines", `\n${CLEAN.replace(/(---|rule|axios)$/gm, "$1  ")}\n\n`],
  ["no last line end", CLEAN.trimEnd()],
  ["a lower heading", CLEAN.replace("# Não", "## Não")],
  ["an underlined heading", CLEAN.replace("# Não use axios", "Não use axios\n===")],
  ["a first line for a heading", CLEAN.replace("# Não", "Não")],
  ["empty keys", CLEAN.replace("kind", "except:\nlinks:\nstatus: ~\nkind")],
  ["another date spelling", CLEAN.replace("2026-12-25", "25/12/2026")],
])("a file with %s is read as the clean one is", (_, text) => {
  expect(parseItem("a.md", text)).toEqual(parseItem("a.md", CLEAN));
});

test("dates are read as people type them, and never guessed", () => {
  const spellings = [
    "2026/12/25",
    "12/25/2026",
    "25.12.2026",
    "Dec 25, 2026",
    "25 de dezembro de 2026",
    "2026-12-25T10:00:00Z",
  ];
  expect(new Set(spellings.map(isoDate))).toEqual(new Set(["2026-12-25"]));
  expect(parseItem("a.md", CLEAN.replace("2026-12-25", "01/02/2026")).faults).toMatchObject([
    { message: "`created: 01/02/2026` is not one clear date.", serious: false },
  ]);
});

test("only kind is required, ids stay text, and a comment in code is no title", () => {
  const { item: plain } = parseItem("x/0012.md", "---\nkind: concern\n---\n```sh\n# not this\n```\n# This\n");
  expect(plain).toMatchObject({ id: "0012", status: "open", title: "This", why: "```sh\n# not this\n```" });
  expect(parseItem("a.md", CLEAN.replace("k7m2xq", "1e5")).item.id).toBe("1e5");
});

test("an edit keeps comments, unknown keys, the BOM and the line ends", () => {
  const lines = (status, title) => [
    "\uFEFF---",
    "# Agreed in the retro.",
    "Kind: rule # for now",
    `status: ${status}`,
    "files:",
    "  - src/web # the app",
    "x-owner: {team: web, size: 04}",
    "---",
    "<!-- # draft -->",
    `# ${title}`,
    "Why, with  two spaces.  ",
    "",
  ];
  const path = ".lembra/memory/mine.md";
  const repo = createRepo({ [path]: lines("active", "Old").join("\r\n") });
  const { item: edited } = repo.json(["edit", "mine", "--obsolete", "--title", "New"]);
  expect(repo.read(path)).toBe(lines("obsolete", "New").join("\r\n"));
  expect(edited["x-owner"]).toEqual({ team: "web", size: 4 });
  for (const flags of [["--file", "docs", "--why", "Other."], ["--global"]]) {
    repo.lembra(["edit", "mine", ...flags]);
    expect(repo.read(path)).toMatch(/# the app[\s\S]*<!-- # draft -->/);
  }
});

test("an item survives writing and reading, whatever its text", () => {
  const awkward = fc.constantFrom(
    "---",
    "#",
    " # ",
    "\n",
    "```",
    ": ",
    "'",
    '"',
    "\\",
    "[",
    "*",
    "null",
    "~",
    "  ",
    "<!--",
    "\t",
  );
  const text = fc
    .array(fc.oneof(awkward, fc.string({ unit: "grapheme", maxLength: 4 })), { maxLength: 12 })
    .map((parts) => parts.join(""));
  const filled = text.filter((value) => value.trim() !== "");
  const fields = fc.record({
    title: filled.map(tidyTitle),
    why: text.map(tidyWhy),
    forbid: fc.array(filled, { maxLength: 3 }),
  });
  fc.assert(
    fc.property(fields, fields, (first, second) => {
      const written = newItemText({ kind: "rule", ...first });
      expect(parseItem("a.md", written).item).toMatchObject(first);
      expect(parseItem("a.md", reviseItemText(written, second)).item).toMatchObject(second);
    }),
    { seed: 7, numRuns: 1000 },
  );
});

const aliasBomb = Array.from(
  { length: 12 },
  (_, n) => `x-${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`,
).join("");

test.each([
  ["is cut short", "---\nkind: rule\nfiles: [sr", "no closing `---`"],
  ["is empty", "", "It is empty"],
  [
    "holds merge markers",
    CLEAN.replace("Twice.", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other"),
    "merge markers from line 10",
  ],
  ["has a bare glob", CLEAN.replace("[src/web]", "*.md"), "line 4"],
  ["has no kind", CLEAN.replace("kind: rule\n", ""), "no `kind`"],
  ["has no title", "---\nkind: rule\n---\n", "no title"],
  ["leaves the root", CLEAN.replace("src/web", "../x"), '"../x"'],
  ["is UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "not UTF-8"],
  ["is Latin-1", Buffer.from(CLEAN, "latin1"), "not UTF-8"],
  ["is over 1 MB", CLEAN + "x".repeat(2 ** 20), "limit is 1 MB"],
  ["multiplies aliases", CLEAN.replace("kind", `x-0: &a0 x\n${aliasBomb}kind`), "expands to more than"],
  ["has an unknown kind", CLEAN.replace("rule", "lesson"), "`kind: lesson` is unknown"],
  ["has an unknown status", CLEAN.replace("kind", "status: paused\nkind"), "`status: paused` is unknown"],
])("a file that %s is named and left alone, and the rest is served", (_, content, cause) => {
  const bad = ".lembra/memory/k7m2xq-bad.md";
  const repo = createRepo({ ...item("good1", { files: ["src"] }), [bad]: content });
  const before = repo.snapshot();

  const answer = openSession(repo).read("src/web/a.ts");
  expect(answer.ids).toEqual(["good1"]);
  expect(answer.notice).toContain(bad);
  expect(answer.notice).toContain(cause);
  const board = repo.attempt(["board"]);
  expect(board).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("good1"),
    stderr: expect.stringContaining(bad),
  });
  expect(repo.snapshot()).toEqual(before);
});

test("the id of an unreadable item gives its fault, and the user hears of a fault once a session", () => {
  const repo = createRepo({ ".lembra/memory/k7m2xq-bad.md": "---\n", ...item("a1", {}, "See k7m2xq") });
  expect(repo.failure(["retire", "k7m2xq"]).message).toBe(
    ".lembra/memory/k7m2xq-bad.md: Its front matter has no closing `---`.",
  );
  const session = openSession(repo);
  expect(session.start()).toMatchObject({
    notice: expect.stringContaining("bad.md"),
    text: expect.stringContaining("bad.md"),
  });
  expect(session.read("a.ts").notice).toBeUndefined();
});

test("slips that would change what a rule does are named", () => {
  const faultOf = (line) => parseItem("a.md", CLEAN.replace("kind", `${line}\nkind`)).faults;
  expect(faultOf("paths: [src]")).toMatchObject([
    { serious: true, hint: expect.stringContaining("`files`") },
  ]);
  expect(faultOf('forbid: "\\baxios\\b"')).toMatchObject([
    { serious: true, hint: expect.stringContaining("single quotes") },
  ]);
  expect(faultOf("replaces: p3d9wa")).toMatchObject([{ serious: true, hint: "Indent it under `links:`." }]);
  expect(faultOf("title: Mine")).toMatchObject([{ serious: true, hint: expect.stringContaining("heading") }]);
  for (const scope of ["src/a, src/b", "src/a,src/b", "'*.ts,*.js'", "\n  a\n\n  b", "'!src/gen'"]) {
    expect(faultOf(`except: ${scope}`), scope).toMatchObject([{ serious: true }]);
  }
  expect(faultOf("except: ['*.{ts, js}', 'a,b.txt']")).toEqual([]);
  expect(faultOf("x-mine: 1")).toEqual([]);
});

test("a symbolic link among the items is not followed", () => {
  const repo = createRepo({ ...item("a1", {}), "../secret.md": CLEAN });
  symlinkSync(repo.path("../secret.md"), repo.path(".lembra/memory/link.md"));
  expect(repo.json(["board"])).toMatchObject({
    items: [{ id: "a1" }],
    warnings: [{ file: ".lembra/memory/link.md" }],
  });
});

test("control characters in an item do not reach the terminal", () => {
  const repo = createRepo(item("a1", {}, "Red \u001b[31m text", "Bell \u0007"));
  expect(repo.lembra(["show", "a1"])).toMatch(/^Red \?\[31m text\n\nBell \?\n/);
});
