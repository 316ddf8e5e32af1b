import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepo } from "./repo.ts";

export const finding = (severity, fields = {}) => ({ severity, title: `A ${severity} fault`, ...fields });
/** A gate's turn. */
export const reject = (fields = {}, severity = "high") => ({ findings: [finding(severity, fields)] });

/** A native task, as an entry for `createRepo`. */
export function task(id, fields = {}, body = "Do it.") {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return { [`tasks/${id}.md`]: `---\n${lines.join("")}---\n# Title of ${id}\n\n${body}\n` };
}

/**
 * A committed repository whose agents follow `script`: for "<task> <role>", a list of turns. A turn may have `write`
 * (a text, "+text" to append, or null), `say`, `findings`, `flags`, `exit` and `hang`. With no turn an executor writes
 * `src/<task>.ts` and a gate approves.
 */
export function createPipeline(files, script = {}, settings = {}) {
  const repo = createRepo({ ".lembra/.gitignore": "local/\n", ...files });
  const { base } = repo.sandbox;
  const agent = { command: ["node", join(import.meta.dirname, "scripted-agent.cjs"), base] };
  const pipeline = {
    executor: agent,
    qa: agent,
    techReview: agent,
    models: { default: "small", escalated: "large" },
    ...settings,
  };
  repo.write(".lembra/config.json", JSON.stringify({ format: 1, pipeline }));
  repo.commit();
  writeFileSync(join(base, "script.json"), JSON.stringify(script));
  const log = join(base, "calls.jsonl");
  const calls = () =>
    existsSync(log)
      ? readFileSync(log, "utf8")
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
  return {
    repo,
    calls,
    names: () => calls().map(({ name }) => name),
    status: () => repo.git("status", "--porcelain", "--untracked-files=all", "--", ".", ":!tasks"),
    run(args = ["tasks"]) {
      const { status, stdout, stderr } = repo.attempt(["run", ...args, "--json"]);
      return { status, progress: stderr, ...JSON.parse(stdout) };
    },
  };
}
