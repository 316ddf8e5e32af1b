import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createRepo, item } from "./support/repo.ts";
import { openSession } from "./support/session.ts";

const PRIVATE = "kept-to-myself";
const ITEM = `---\nkind: rule\n---\n# ${PRIVATE}\n`;
const COMMANDS = ["init", "import", "rule Another", "board", "check", "export", "doctor --fix", "log"];

function link(repo, path, target) {
  rmSync(repo.path(path), { recursive: true, force: true });
  mkdirSync(dirname(repo.path(path)), { recursive: true });
  symlinkSync(repo.path(target), repo.path(path));
}

const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

test.each([
  [".lembra", ""],
  [".lembra/memory", ""],
  [".lembra/local", ""],
  [".lembra/local/index.db", "note.md"],
  [".lembra/local/index.db", "absent"],
  [".lembra/local/.gitignore", "absent"],
  [".lembra/config.json", "config.json"],
  [".claude", ""],
  [".claude/settings.json", "settings.json"],
  [".claude/commands/lembra", ""],
])("a link from %s to outside/%s is named, and nothing there is read or written", (path, target) => {
  const repo = createRepo({
    ...item("a1", {}),
    "../outside/note.md": ITEM,
    "../outside/config.json": `{"format": 1, "beforeEdit": "${PRIVATE}"}`,
    "../outside/settings.json": "{}",
  });
  link(repo, path, `../outside/${target}`);
  const before = filesIn(repo.path("../outside"));

  const { text, notice } = openSession(repo).start();
  const results = COMMANDS.map((command) => repo.attempt(command.split(" ")));
  const said = [text, notice, ...results.map(({ stdout, stderr }) => stdout + stderr)].join("\n");

  expect(filesIn(repo.path("../outside"))).toEqual(before);
  expect(said + JSON.stringify(repo.snapshot())).not.toContain(PRIVATE);
  expect(said).toMatch(new RegExp(`${path}\\S*: It leads out of the checkout`));
});

test("a link cannot make lembra write git's settings", () => {
  const repo = createRepo(item("a1", {}));
  link(repo, "AGENTS.md", ".git/config");
  const before = repo.read(".git/config");
  expect(repo.failure(["export"]).message).toContain(".git/config: It leads out");
  expect(repo.read(".git/config")).toBe(before);
});

test("a link to another file of the checkout is followed", () => {
  const repo = createRepo({ ...item("a1", {}), "docs/agents.md": "# Notes\n" });
  link(repo, "AGENTS.md", "docs/agents.md");
  repo.lembra(["export"]);
  expect(repo.read("docs/agents.md")).toContain("Title of a1");
});

test("a hook still delivers when the local folder is a link", () => {
  const repo = createRepo({ ...item("a1", {}), "../outside/note.md": ITEM });
  link(repo, ".lembra/local", "../outside");
  expect(openSession(repo).start().ids).toEqual(["a1"]);
});
