import { join } from "node:path";
import { expect, test } from "vitest";
import { BINARY, item } from "../support/repo.ts";
import { openSession } from "../support/session.ts";
import { createTree, SITE } from "../support/squads.ts";

const DIE_AT = join(import.meta.dirname, "die-at.cjs");
const FILES = {
  ...item("keep1", { files: "src" }),
  ...item("old1", {}),
  ...item("near1", { links: { affects: ["old1"] } }),
  "CLAUDE.md": "# Style\n\nNever use tabs.\n\n# Tests\n\nAlways run the tests before a commit.\n",
};

/** The files' texts without what differs from run to run. A kill may leave a temporary file, which nothing reads. */
const textsOf = (repo) =>
  Object.entries(repo.snapshot())
    .filter(([path]) => !/\.tmp-\w+$/.test(path))
    .map(([, text]) => text.replace(/^id: .*|\d{4}-\d\d-\d\d[\w:.-]*/gm, ""));

test.each([
  "rule New --replaces old1",
  "edit old1 --title Changed",
  "delete old1 --yes",
  "import CLAUDE.md",
  "export",
  `squad close ${SITE} --status Done.`,
  "init --client gemini",
])("`%s`, killed at each step of its writing, leaves every file as it was or as it should be", (command) => {
  const repo = createTree(FILES);
  const runUntil = (step) => {
    repo.git("reset", "--quiet", "--hard");
    repo.git("clean", "--quiet", "-fdx", "--exclude=index.db*", "--exclude=local/.gitignore");
    return repo.run("node", ["--require", DIE_AT, BINARY, ...command.split(" ")], { env: { DIE_AT: step } });
  };
  const before = textsOf(repo);
  expect(runUntil(1000).status).toBe(0);
  const whole = new Set([...before, ...textsOf(repo)]);

  let step = 1;
  for (; runUntil(step).signal === "SIGKILL"; step++) {
    expect(textsOf(repo).filter((text) => !whole.has(text))).toEqual([]);
    expect(openSession(repo).read("src/a.ts")).toMatchObject({
      ids: expect.arrayContaining(["keep1"]),
      notice: undefined,
    });
  }
  expect(step).toBeGreaterThan(2);
});
