import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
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

const COMMANDS = [
  "rule New --replaces old1",
  "edit old1 --title Changed",
  "delete old1 --yes",
  "import CLAUDE.md",
  "export",
  `squad close ${SITE} --status Done.`,
  "init --client gemini",
];

/** Runs the command whole, to learn what each file may hold, and returns how to start again and how to judge a kill. */
function rehearse(command) {
  const repo = createTree(FILES);
  const args = ["--require", DIE_AT, BINARY, ...command.split(" ")];
  const before = textsOf(repo);
  const began = performance.now();
  repo.ok("node", args, { env: { DIE_AT: 1000 } });
  const whole = new Set([...before, ...textsOf(repo)]);
  return {
    repo,
    args,
    ms: performance.now() - began,
    reset() {
      repo.git("reset", "--quiet", "--hard");
      repo.git("clean", "--quiet", "-fdx", "--exclude=index.db*", "--exclude=local/.gitignore");
    },
    expectWhole() {
      expect(textsOf(repo).filter((text) => !whole.has(text))).toEqual([]);
      expect(openSession(repo).read("src/a.ts")).toMatchObject({
        ids: expect.arrayContaining(["keep1"]),
        notice: undefined,
      });
    },
  };
}

describe.each(COMMANDS)("`%s` leaves every file as it was or as it should be", (command) => {
  test("when killed at each step of its writing", () => {
    const { repo, args, reset, expectWhole } = rehearse(command);
    let step = 1;
    for (reset(); repo.run("node", args, { env: { DIE_AT: step } }).signal === "SIGKILL"; reset(), step++)
      expectWhole();
    expect(step).toBeGreaterThan(2);
  });

  // These also land inside SQLite, where the steps above cannot.
  test("when killed at random moments", async () => {
    const { repo, args, ms, reset, expectWhole } = rehearse(command);
    const numRuns = Number(process.env.KILLS ?? 4);
    for (const percent of fc.sample(fc.noBias(fc.integer({ min: 30, max: 100 })), {
      seed: command.length,
      numRuns,
    })) {
      reset();
      const run = repo.start("node", args, { env: { DIE_AT: 1000 } });
      await setTimeout((ms * percent) / 100);
      run.child.kill("SIGKILL");
      await run;
      expectWhole();
    }
  });
});
