import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { createRepo, item, openRepo, writeAll } from "../support/repo.ts";
import { openSession } from "../support/session.ts";

const WEB_RULE = item("web1", { files: ["src/web"] }, "Use the API client", "It refreshes tokens.");
const CURRENT_CLIENT = { env: { AI_AGENT: "claude-code_2-1-358_harness" } };
const SILENT = { text: "", held: false };

test("a read brings what covers the file, and a later edit passes", () => {
  const repo = createRepo({
    ...WEB_RULE,
    ...item("d1", { kind: "decision", files: ["src"] }),
    ...item("c1", { kind: "concern", files: ["src/web/a.ts"] }),
    ...item("elsewhere1", { files: ["docs"] }),
    ...item("global1", { kind: "decision" }),
    ...item("proposed1", { files: ["src"], status: "proposed" }),
    ...item("obsolete1", { files: ["src"], status: "obsolete" }),
    ...item("resolved1", { kind: "concern", files: ["src"], status: "resolved" }),
  });
  const session = openSession(repo);
  expect(session.read("src/web/a.ts")).toMatchObject({ ids: ["web1", "d1", "c1"], held: false });
  session.endReply();
  expect(session.edit("src/web/a.ts")).toMatchObject(SILENT);
});

test("a new file is held once, with the rule and its reason, and the retry passes", () => {
  const session = openSession(
    createRepo(item("md1", { files: ["**/*.md"] }, "Wrap at 80", "Diffs stay small.")),
  );
  const { held, text } = session.write("docs/new/page.md");
  expect(held).toBe(true);
  expect(text).toMatch(
    /^This is not an error\. .*docs\/new\/page\.md.* Retry the edit with these in mind:\n/,
  );
  expect(text).toContain("- rule md1 (**/*.md): Wrap at 80\n  Diffs stay small.");
  session.endReply();
  expect(session.write("docs/new/page.md")).toMatchObject(SILENT);
  expect(session.write("README.md")).toMatchObject(SILENT);
});

test("a notebook edit is held too", () => {
  const repo = createRepo(item("nb1", { files: ["*.ipynb"] }));
  const tool_input = { notebook_path: repo.path("n.ipynb"), new_source: "x=2" };
  expect(openSession(repo).send("PreToolUse.NotebookEdit", { tool_input }).held).toBe(true);
});

test("explicit decisions hold; inferred ones and concerns come as a note", () => {
  const repo = createRepo({
    ...item("said1", { kind: "decision", files: ["a"] }),
    ...item("guess1", { kind: "decision", files: ["b"], confidence: "inferred" }),
    ...item("worry1", { kind: "concern", files: ["b"] }),
  });
  const session = openSession(repo);
  expect(session.edit("a/x.ts")).toMatchObject({ held: true, ids: ["said1"] });
  expect(session.edit("b/x.ts")).toMatchObject({ held: false, ids: ["guess1", "worry1"] });
});

test("beforeEdit: note turns holding off, and a person's config overrides the team's", () => {
  const repo = createRepo({
    ...WEB_RULE,
    ".lembra/config.json": '\uFEFF{"format": 1, "beforeEdit": "Note"}',
  });
  expect(openSession(repo).edit("src/web/a.ts")).toMatchObject({ held: false, ids: ["web1"] });
  repo.write(".lembra/local/config.json", '{"beforeEdit": "hold"}');
  expect(openSession(repo).edit("src/web/a.ts").held).toBe(true);
});

test("every edit in the reply that first meets a rule is held, and its text is sent once", () => {
  const session = openSession(createRepo(WEB_RULE), CURRENT_CLIENT);
  expect(session.read("src/web/a.ts").ids).toEqual(["web1"]);
  for (const [path, to] of [
    ["a.ts", "x"],
    ["a.ts", "y"],
    ["b.ts", "x"],
  ]) {
    const answer = session.edit(`src/web/${path}`, "1", to);
    expect(answer).toMatchObject({
      held: true,
      ids: [],
      text: expect.stringContaining("web1: Use the API client"),
    });
  }
  session.endReply();
  expect(session.edit("src/web/b.ts")).toMatchObject(SILENT);
});

test("with a client that sends no end of reply, a retry on the same path passes, even a changed one", () => {
  const session = openSession(createRepo(WEB_RULE));
  expect(session.write("src/web/a.ts", "first").held).toBe(true);
  expect(session.write("src/web/b.ts", "first").held).toBe(true);
  expect(session.write("src/web/a.ts", "second")).toMatchObject(SILENT);
  expect(session.write("src/web/c.ts")).toMatchObject(SILENT);
});

test("an end of reply that should come and never does locks nobody out", () => {
  const repo = createRepo(WEB_RULE);
  const holdsBeforePassing = (session, content) => {
    for (let tries = 0; tries < 20; tries++)
      if (!session.write("src/web/a.ts", content(tries)).held) return tries;
    return Number.POSITIVE_INFINITY;
  };
  expect(holdsBeforePassing(openSession(repo, CURRENT_CLIENT), () => "same")).toBe(1);
  expect(holdsBeforePassing(openSession(repo, CURRENT_CLIENT), String)).toBe(10);
  const lostMidway = openSession(repo);
  lostMidway.endReply();
  expect(holdsBeforePassing(lostMidway, () => "same")).toBe(2);
});

test("30 tool calls bring each item once, and again after compaction or a change of text", () => {
  const repo = createRepo({ ...WEB_RULE, ...item("all1", {}) });
  const session = openSession(repo);
  const sent = [...session.start().ids];
  for (let call = 0; call < 30; call++) {
    sent.push(...session[call % 2 ? "edit" : "read"](`src/web/${call}.ts`).ids);
    if (call % 10 === 0) sent.push(...session.endReply().ids);
  }
  expect(sent).toEqual(["all1", "web1"]);

  expect(session.start("compact").ids).toEqual(["all1"]);
  expect(session.edit("src/web/a.ts")).toMatchObject({ held: true, ids: ["web1"] });
  session.endReply();
  repo.lembra(["link", "web1", "related", "all1"]);
  expect(session.edit("src/web/a.ts")).toMatchObject(SILENT);
  repo.lembra(["edit", "web1", "--why", "A new reason."]);
  expect(session.edit("src/web/a.ts")).toMatchObject({
    held: true,
    text: expect.stringContaining("A new reason."),
  });
});

test("reads that run at the same time send an item once", async () => {
  const session = openSession(createRepo(WEB_RULE));
  const answers = await Promise.all([1, 2, 3, 4, 5, 6].map((n) => session.readAsync(`src/web/${n}.ts`)));
  expect(answers.flatMap(({ ids }) => ids)).toEqual(["web1"]);
});

test("a global rule that the agent has not had holds an edit", () => {
  const repo = createRepo();
  const session = openSession(repo);
  session.start();
  writeAll(repo, item("late1", {}));
  expect(session.edit("a.ts")).toMatchObject({ held: true, ids: ["late1"] });
});

test("a hook that starts in a subfolder finds the same items", () => {
  const repo = createRepo({ ...WEB_RULE, ...item("all1", {}), "src/web/a.ts": "" });
  const session = openSession(repo, { cwd: "src/web", env: { CLAUDE_PROJECT_DIR: repo.path("src/web") } });
  expect(session.start().ids).toEqual(["all1"]);
  expect(session.send("PreToolUse.Read", { tool_input: { file_path: "a.ts" } }).ids).toEqual(["web1"]);
});

test("a nested worktree has its own items, once, with paths from its own root", () => {
  const repo = createRepo({ ...WEB_RULE, ...item("all1", {}) });
  repo.commit();
  repo.git("worktree", "add", "--quiet", ".claude/worktrees/x");
  writeAll(openRepo(repo.sandbox, repo.path(".claude/worktrees/x")), item("branch1", { files: ["src/web"] }));
  writeAll(repo, item("main1", { files: ["**/*.ts"] }));

  const session = openSession(repo, { env: { ...CURRENT_CLIENT.env, CLAUDE_PROJECT_DIR: repo.root } });
  expect(session.start().ids).toEqual(["all1"]);
  const file = ".claude/worktrees/x/src/web/a.ts";
  expect(session.edit(file)).toMatchObject({
    ids: ["branch1", "web1"],
    text: expect.stringContaining("of src/web/a.ts "),
  });
  session.endReply();
  expect(session.edit(file, "3", "4")).toMatchObject(SILENT);
  expect(session.read("src/web/a.ts").ids).toEqual(["main1"]);
});

test("symbolic links to the checkout or inside it hide no rule", () => {
  const repo = createRepo({ ...WEB_RULE, "src/web/a.ts": "" });
  symlinkSync(repo.root, repo.path("../link"));
  symlinkSync("src/web", repo.path("www"));
  expect(openSession(repo).write("../link/src/web/new.ts").ids).toEqual(["web1"]);
  expect(openSession(repo).write("www/new.ts").ids).toEqual(["web1"]);
});

test("a file outside any workspace brings nothing", () => {
  expect(openSession(createRepo(item("all1", { files: ["**"] }))).write("../notes.md")).toMatchObject(SILENT);
});
