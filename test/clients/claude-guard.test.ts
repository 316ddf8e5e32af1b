import { expect, test } from "vitest";
import { createRepo, item } from "../support/repo.ts";
import { countOf, expectSeenBeforeChange, runClaude, toolsFor } from "./claude-driver.ts";

const WHY = "It refreshes tokens and retries.";
const IMPORT = 'import axios from "axios";';
const WITH_SHELL = { args: ["--allowedTools", "Bash"] };

function setUp() {
  const repo = createRepo({
    "src/a.ts": "one\n",
    "generate.js": `require("fs").writeFileSync("src/made.ts", '${IMPORT}');`,
    ...item("r1", { files: ["src"], forbid: ["from .axios."] }, "Use the API client", WHY),
  });
  repo.lembra(["init"]);
  repo.commit();
  return { repo, ...toolsFor(repo) };
}

test("a forbidden import is stopped through Edit, Write and a heredoc, retries too", async () => {
  const { repo, edit, write, bash } = setUp();
  const attempts = [
    [edit("src/a.ts", "one", IMPORT)],
    [write("src/b.ts", IMPORT)],
    [bash(`cat > src/c.ts <<'EOF'\n${IMPORT}\nEOF`)],
  ];
  const before = repo.snapshot();
  const { main, result } = await runClaude(repo, { main: [...attempts, ...attempts] }, WITH_SHELL);
  expect(result.permission_denials).toHaveLength(6);
  expect(main.map(({ files }) => files)).toEqual(main.map(() => before));
  for (const file of ["a", "b", "c"]) expect(main.at(-1).text).toContain(`src/${file}.ts:1 (r1): ${IMPORT}`);
  expect(main[1].text).toContain(WHY);
});

test("a scoped rule is seen before a heredoc creates a file", async () => {
  const { repo, bash } = setUp();
  const create = [bash("cat > src/new.ts <<'EOF'\nfine\nEOF")];
  const { main } = await runClaude(repo, { main: [create, create] }, WITH_SHELL);
  expectSeenBeforeChange(main, WHY, "src/new.ts", "fine\n");
});

test("what a script wrote is caught when the agent stops, once", async () => {
  const { repo, bash } = setUp();
  repo.write("src/users-own.ts", IMPORT);
  const { main } = await runClaude(repo, { main: [[bash("node generate.js")]] }, WITH_SHELL);
  expect(main.map(({ text }) => countOf(text, `src/made.ts:1 (r1): ${IMPORT}`) > 0)).toEqual([
    false,
    false,
    true,
  ]);
  expect(main[2].text).not.toContain("users-own.ts:1");
});

test("and when a subagent stops, which can then mend it", async () => {
  const { repo, bash, write, agent } = setUp();
  const mend = [write("src/made.ts", "mended")];
  const script = {
    main: [[agent("[helper] generate", "general-purpose")]],
    helper: [[bash("node generate.js")], {}, mend, mend],
  };
  const { main, helper } = await runClaude(repo, script, WITH_SHELL);
  expect(helper[2].text).toContain("src/made.ts:1 (r1)");
  expect(repo.read("src/made.ts")).toBe("mended");
  expect(main).toHaveLength(2);
});

test("retiring a rule or editing its file needs the user, even where the tools are allowed", async () => {
  const { repo, bash, edit } = setUp();
  const before = repo.snapshot();
  const script = {
    main: [[bash("lembra retire r1")], [edit(".lembra/memory/r1.md", "from .axios.", "nothing")]],
  };
  const { main } = await runClaude(repo, script, WITH_SHELL);
  expect(countOf(main.at(-1).text, "only with the user's consent")).toBe(2);
  expect(repo.snapshot()).toEqual(before);
});

test("/lembra:rule may try a pattern, and /lembra:memory-check may look and record but not change", async () => {
  const { repo, bash } = setUp();
  const trial = await runClaude(
    repo,
    { main: [[bash("lembra check src --try 'one'")]] },
    { prompt: "/lembra:rule No ones" },
  );
  expect(trial.main[1].text).toContain("src/a.ts:1: one");

  const calls = [
    "lembra memory-check",
    "lembra concern 'Not the client' --file src/a.ts --about r1",
    "lembra edit r1 --decision",
  ];
  const { main, result } = await runClaude(
    repo,
    { main: calls.map((call) => [bash(call)]) },
    { prompt: "/lembra:memory-check" },
  );
  expect(main[1].text).toContain("- rule r1: Use the API client");
  expect(result.permission_denials.map(({ tool_input }) => tool_input.command)).toEqual([calls[2]]);
  expect(repo.json(["board"]).items).toMatchObject([
    { kind: "rule" },
    { kind: "concern", links: { affects: ["r1"] } },
  ]);
});
