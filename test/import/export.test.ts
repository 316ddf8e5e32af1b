import { expect, test } from "vitest";
import { createRepo, item, writeAll } from "../support/repo.ts";

const RULES = {
  ...item("all1", {}, "Use pnpm", "One lockfile.\n\n<!-- lembra:end -->\n\n## Not a heading"),
  ...item("web1", { files: ["src/web"], except: ["*.md"] }, "Never use axios"),
  ...item("idea1", { status: "proposed" }),
  ...item("d1", { kind: "decision" }),
};
const BLOCK = /<!-- lembra:begin.*^<!-- lembra:end -->/ms;

test("export writes the active rules into a block, the same each time", () => {
  const repo = createRepo(RULES);
  expect(repo.attempt(["export", "--check"]).status).toBe(1);
  expect(repo.has("AGENTS.md")).toBe(false);
  repo.lembra(["export"]);
  expect(repo.read("AGENTS.md").split("\n").slice(2)).toEqual([
    "## Team rules",
    "",
    "- **Use pnpm** (all1)",
    "",
    "  One lockfile.",
    "",
    "  <!-- lembra:end -->",
    "",
    "  ## Not a heading",
    "",
    "- **Never use axios** (web1; in `src/web`; except `*.md`)",
    "",
    "<!-- lembra:end -->",
    "",
  ]);
  expect(repo.json(["export", "--check"])).toMatchObject({ ok: true, changed: [] });
  repo.lembra(["retire", "web1"]);
  expect(repo.attempt(["export", "--check"]).status).toBe(1);
});

test("every hand-written byte survives, and import skips the block", () => {
  const above =
    "\uFEFF# Notes  \r\n\r\n```\r\n<!-- lembra:begin -->\r\n```\r\n\r\n## Mine\r\n\r\nNever rush.";
  const below = "\r\n## Later\r\n\r\nNever wait.\n";
  const repo = createRepo({ ...RULES, "docs/AGENTS.md": above });
  repo.lembra(["export", "AGENTS.md"], { cwd: "docs" });
  repo.write("docs/AGENTS.md", repo.read("docs/AGENTS.md") + below);
  writeAll(repo, item("new1", {}, "A new rule"));
  repo.lembra(["export", "docs/AGENTS.md"]);

  const text = repo.read("docs/AGENTS.md");
  const [block] = BLOCK.exec(text.slice(above.length));
  expect(text).toBe(`${above}\r\n\r\n${block}\r\n${below}`);
  expect(block).toContain("A new rule");
  expect(block).not.toMatch(/(?<!\r)\n/);
  expect(repo.json(["import", "--confirm"]).items).toMatchObject([
    { why: "Never rush." },
    { why: "Never wait." },
  ]);
  expect(repo.json(["export", "docs/AGENTS.md"]).changed).toEqual([]);
});

test("a lone marker, or a file outside the repository, is refused untouched", () => {
  const text = "<!-- lembra:begin -->\n\nMy own words.\n";
  const repo = createRepo({ ...RULES, "AGENTS.md": text });
  expect(repo.failure(["export"]).message).toBe(
    "AGENTS.md: The markers of its exported block do not pair up.",
  );
  expect(repo.failure(["export", "../out.md"]).code).toBe("invalid");
  expect([repo.read("AGENTS.md"), repo.has("../out.md")]).toEqual([text, false]);
});

test("it warns when the block falls past what Codex reads", () => {
  const repo = createRepo({ ...RULES, "AGENTS.md": "é".repeat(16_380) });
  expect(repo.attempt(["export"])).toMatchObject({ status: 0, stderr: expect.stringContaining("32 KiB") });
});

test("a rule that both CLAUDE.md and AGENTS.md state is not exported into either", () => {
  const manual = "## Git\n\nNever force a push.\n";
  const repo = createRepo({ "CLAUDE.md": manual, "AGENTS.md": manual });
  repo.lembra(["import", "--confirm"]);
  expect(["AGENTS.md", "CLAUDE.md", "GEMINI.md"].map((file) => repo.ids(["export", file]).length)).toEqual([
    0, 0, 1,
  ]);
});
