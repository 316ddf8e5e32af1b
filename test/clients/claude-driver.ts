import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startAnthropicServer } from "./anthropic-server.ts";

// By their own paths: both packages call their binary `claude`.
export const CURRENT = join(
  import.meta.dirname,
  `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
);
export const WITHOUT_BATCHES = join(import.meta.dirname, "node_modules/claude-code-without-batches/cli.js");

/** All the text in a value, without JSON's escapes. */
export function textIn(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(textIn).join("\n") : "";
}

/** All that the client gets beyond the sandbox: a dummy key, the scripted model, and no telemetry. */
export function clientEnvironment(repo, server) {
  const temporary = join(repo.sandbox.base, "tmp");
  mkdirSync(temporary, { recursive: true });
  return {
    SHELL: join(repo.sandbox.env.PATH, "bash"),
    LANG: "C.UTF-8",
    TMPDIR: temporary,
    CLAUDE_CODE_TMPDIR: temporary,
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: server.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_ERROR_REPORTING: "1",
    DISABLE_AUTOUPDATER: "1",
  };
}

/**
 * Runs the real client against a scripted model. `script.main` lists the main agent's replies, each a list of tool
 * calls or a whole reply; any other key lists the replies of the subagent whose task holds `[key]`. Returns, under
 * the same keys, each request's conversation and the repository's files at the moment it arrived.
 */
export async function runClaude(
  repo,
  script,
  { prompt = "go on", cwd = "", args = [], client = CURRENT } = {},
) {
  const requests = Object.fromEntries([...Object.keys(script), "compaction"].map((name) => [name, []]));
  const server = await startAnthropicServer(({ messages }) => {
    const opening = textIn(messages.filter(({ role }) => role === "user")[0]);
    const agent = Object.keys(script).find((name) => opening.includes(`[${name}]`)) ?? "main";
    const isCompaction =
      /<summary>/.test(textIn(messages.findLast(({ role }) => role === "user"))) &&
      !opening.includes("Summary:");
    const seen = requests[isCompaction ? "compaction" : agent];
    seen.push({ text: textIn(messages), files: repo.snapshot() });
    if (isCompaction) return { text: `<summary>Work goes on. [${agent}]</summary>` };
    const reply = script[agent][seen.length - 1] ?? {};
    return Array.isArray(reply) ? { calls: reply } : reply;
  });
  onTestFinished(server.close);

  const env = clientEnvironment(repo, server);
  const flags = [
    "-p",
    "--output-format",
    "stream-json",
    "--verbose",
    "--permission-mode",
    "acceptEdits",
    ...args,
  ];
  const { status, stdout, stderr } = await repo.start(client, flags, { cwd, env, input: prompt });
  expect(status, stdout + stderr).toBe(0);
  const result = JSON.parse(
    stdout
      .trim()
      .split("\n")
      .findLast((line) => line.includes('"type":"result"')),
  );
  expect(result.is_error).toBe(false);
  return { ...requests, result, stdout };
}

/** Tool calls on a repository's files. */
export function toolsFor(repo) {
  return {
    read: (path) => ["Read", { file_path: repo.path(path) }],
    write: (path, content) => ["Write", { file_path: repo.path(path), content }],
    edit: (path, from, to) => ["Edit", { file_path: repo.path(path), old_string: from, new_string: to }],
    bash: (command) => ["Bash", { command }],
    agent: (prompt, type, more) => [
      "Agent",
      { description: "helper", prompt, subagent_type: type, run_in_background: false, ...more },
    ],
  };
}

export function countOf(text, part) {
  return text.split(part).length - 1;
}

/** The main promise: the model was sent `rule` while `path` was still as it began, and the change came later. */
export function expectSeenBeforeChange(requests, rule, path, after) {
  const first = requests.find(({ text }) => text.includes(rule));
  expect(first, `no request carried "${rule}"`).toBeDefined();
  expect(first.files[path]).toBe(requests[0].files[path]);
  expect(first.files[path]).not.toBe(after);
  expect(requests.at(-1).files[path]).toBe(after);
}
