import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { BINARY, createRepo, createSandbox, item } from "../support/repo.ts";
import { runClaude, toolsFor } from "./claude-driver.ts";

function withDevDependency(files) {
  const repo = createRepo(files, { sandbox: createSandbox({ installed: false }) });
  mkdirSync(repo.path("node_modules/.bin"), { recursive: true });
  symlinkSync(BINARY, repo.path("node_modules/.bin/lembra"));
  repo.ok(BINARY, ["init"]);
  return {
    repo,
    ...toolsFor(repo),
    board: () => JSON.parse(repo.ok(BINARY, ["board", "--status", "all", "--json"])).items,
  };
}

test.each([
  ["rule", "active"],
  ["decision", "active"],
  ["concern", "open"],
])("the example in /lembra:%s runs without a permission prompt", async (kind, status) => {
  const { repo, bash, board } = withDevDependency();
  const [, example] = /becomes\n`(.*)`/.exec(repo.read(`.claude/commands/lembra/${kind}.md`));
  const sentence = `Never "guess", it's $HOME's`;
  const { main } = await runClaude(
    repo,
    { main: [[bash(example)]] },
    { prompt: `/lembra:${kind} ${sentence}` },
  );
  expect(main[0].text).toContain(`<request>\n${sentence}\n</request>`);
  expect(main[0].text).not.toContain("Written by lembra");
  expect(board()).toMatchObject([
    { kind, status, origin: "agent", confidence: "explicit", files: [expect.stringMatching(/^src\b/)] },
  ]);
});

test("/lembra:resolve lists, shows and resolves a concern", async () => {
  const { repo, bash, board } = withDevDependency(item("c1", { kind: "concern" }, "No retry"));
  const script = { main: [[bash("lembra resolve")], [bash("lembra show c1")], [bash("lembra resolve c1")]] };
  const { result } = await runClaude(repo, script, { prompt: "/lembra:resolve" });
  expect(result.permission_denials).toEqual([]);
  expect(board()).toMatchObject([{ status: "resolved" }]);
});

test("an agent's decision is inferred and tied to what its session edited, from a subfolder too", async () => {
  const { repo, write, bash, board } = withDevDependency({ "src/a.ts": "" });
  const script = {
    main: [[write("src/pay/stripe.ts", "x")], [bash("lembra decision 'Payments by Stripe'")]],
  };
  const { main } = await runClaude(repo, script, { cwd: "src", args: ["--allowedTools", "Bash(lembra *)"] });
  expect(main[2].text).toContain("tied to the files that this session edited");
  expect(board()).toMatchObject([{ origin: "agent", confidence: "inferred", files: ["src/pay/stripe.ts"] }]);
});

test("a teammate without lembra keeps working, and is told how to install it", async () => {
  const origin = createRepo(item("all1", {}), { sandbox: createSandbox({ installed: false }) });
  origin.ok(BINARY, ["init"]);
  origin.commit();
  const clone = origin.clone("clone");
  const { stdout } = await runClaude(clone, { main: [[toolsFor(clone).write("a.ts", "x")]] });
  expect(clone.read("a.ts")).toBe("x");
  expect(stdout).toContain("install it globally");
});
