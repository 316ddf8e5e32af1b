import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

export function recorded(name) {
  return JSON.parse(readFileSync(join(import.meta.dirname, `../fixtures/claude/${name}.json`), "utf8"));
}

/** The ids of the items that a text gives in full. */
function idsIn(text) {
  return Array.from(
    text.matchAll(/^- (?:rule|decision|concern) ([\w-]+)(?!.*given in full above).*/gm),
    (match) => match[1],
  );
}

/** Checks what must hold of every answer, and puts it in a handy form. */
export function readAnswer({ status, stdout, stderr }, event) {
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const { hookSpecificOutput: output, systemMessage: notice, decision, reason } = JSON.parse(stdout || "{}");
  if (output) expect(output.hookEventName).toBe(event);
  expect(output?.permissionDecision).not.toBe("allow");
  const text =
    reason ??
    output?.permissionDecisionReason ??
    output?.additionalContext ??
    output?.updatedInput?.prompt ??
    "";
  expect(text.length).toBeLessThan(9500);
  return {
    text,
    ids: idsIn(text),
    held: output?.permissionDecision === "deny",
    asked: output?.permissionDecision === "ask",
    resumed: decision === "block",
    notice,
    output,
  };
}

/** Plays Claude Code's part, with payloads recorded from the real client. */
export function openSession(repo, { id = randomUUID(), agent, cwd = "", env } = {}) {
  const call = (name, fields) => {
    const payload = { ...recorded(name), session_id: id, agent_id: agent, cwd: repo.path(cwd), ...fields };
    return [["hook", "claude"], { cwd, env, input: JSON.stringify(payload) }, payload.hook_event_name];
  };
  const send = (name, fields) => {
    const [args, options, event] = call(name, fields);
    return readAnswer(repo.attempt(args, options), event);
  };
  const onFile = (path, input) => ({ tool_input: { file_path: repo.path(path), ...input } });
  return {
    id,
    send,
    start: (source = "startup") => send("SessionStart.startup", { source }),
    prompt: (prompt) => send("UserPromptSubmit", { prompt }),
    read: (path) => send("PreToolUse.Read", onFile(path)),
    async readAsync(path) {
      const [args, options, event] = call("PreToolUse.Read", onFile(path));
      return readAnswer(await repo.start("lembra", args, options), event);
    },
    write: (path, content = "text") => send("PreToolUse.Write", onFile(path, { content })),
    edit: (path, from = "1", to = "2") =>
      send("PreToolUse.Edit", onFile(path, { old_string: from, new_string: to })),
    wrote: (path) => send("PostToolUse.Write", onFile(path)),
    bash: (command) => send("PreToolUse.Bash", { tool_input: { command } }),
    stop: (again = false) => send(agent ? "SubagentStop" : "Stop", { stop_hook_active: again }),
    endReply: () => send("PostToolBatch"),
    delegate: (prompt, role = "Explore") =>
      send("PreToolUse.Agent", { tool_input: { description: "helper", prompt, subagent_type: role } }),
    subagent(agentId, role = "Explore") {
      const child = openSession(repo, { id, agent: agentId, cwd, env });
      return { ...child, begin: () => child.send("SubagentStart", { agent_type: role }) };
    },
  };
}
