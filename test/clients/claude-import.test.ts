import { expect, test } from "vitest";
import { createRepo } from "../support/repo.ts";
import { countOf, expectSeenBeforeChange, runClaude, toolsFor } from "./claude-driver.ts";

const GLOBALS = [
  "Never deploy on Friday.",
  "Never guess a price.",
  "Never shout in logs.",
  "Never skip a review.",
];
const SCOPED = "Never use inline styles.";
const counts = ({ text }) => GLOBALS.map((rule) => countOf(text, rule));

function setUp() {
  const repo = createRepo({
    "CLAUDE.md": `## Deploys\n\n${GLOBALS[0]}\n\n## More\n\n@docs/more.md\n`,
    "docs/more.md": `${GLOBALS[1]}\n`,
    ".claude/rules/logs.md": `${GLOBALS[2]}\n`,
    "AGENTS.md": `## Reviews\n\n${GLOBALS[3]}\n`,
    "src/web/CLAUDE.md": `## Styles\n\n${SCOPED}\n`,
  });
  repo.lembra(["init"]);
  repo.lembra(["import", "--confirm"]);
  repo.commit();
  return { repo, ...toolsFor(repo) };
}

test("each agent has each imported global rule exactly once, from the client or from lembra", async () => {
  const { repo, agent } = setUp();
  const { main, explore, plan, general } = await runClaude(repo, {
    main: [
      [
        agent("[explore] look", "Explore"),
        agent("[plan] think", "Plan"),
        agent("[general] count", "general-purpose"),
      ],
    ],
    explore: [],
    plan: [],
    general: [],
  });
  expect([main[0], explore[0], plan[0], general[0]].map(counts)).toEqual(Array(4).fill([1, 1, 1, 1]));
});

test("no global rule is missing after compaction, or when the client starts in a subfolder", async () => {
  const { repo, bash } = setUp();
  const compacted = await runClaude(repo, {
    main: [[bash("ls")], { calls: [bash("ls")], inputTokens: 990_000 }],
  });
  expect(compacted.compaction).toHaveLength(1);
  expect(counts(compacted.main.at(-1))).toEqual([1, 1, 1, 1]);
  expect(counts((await runClaude(repo, { main: [] }, { cwd: "src" })).main[0])).not.toContain(0);
});

test("a nested manual, which the client loads too late, is seen before a new file exists", async () => {
  const { repo, write } = setUp();
  const create = [write("src/web/new.ts", "x")];
  expectSeenBeforeChange(
    (await runClaude(repo, { main: [create, create] })).main,
    SCOPED,
    "src/web/new.ts",
    "x",
  );
});
