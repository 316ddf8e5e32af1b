import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readTextIfPresent } from "../../workspace/read.ts";
import type { Environment } from "../client.ts";

/**
 * The instruction files that an agent is sure to have loaded at its start. Explore and Plan load none,
 * a custom subagent can opt out, and AGENTS.md is read only by some versions, so none of those count.
 */
export function loadedInstructions(home: string, role: string | undefined, env: Environment): string[] {
  if ((role !== undefined && role !== "general-purpose") || env.CLAUDE_CODE_DISABLE_CLAUDE_MDS) return [];
  const folders = [home];
  for (let folder = home; dirname(folder) !== folder; folder = dirname(folder)) folders.push(dirname(folder));
  const settings = [
    ...folders.map((folder) => join(folder, ".claude")),
    env.CLAUDE_CONFIG_DIR ?? join(env.HOME ?? "", ".claude"),
  ];
  if (settings.some(mayExclude)) return [];
  return [
    ...folders.map((folder) => join(folder, "CLAUDE.md")),
    join(home, ".claude/CLAUDE.md"),
    ...unscopedRules(join(home, ".claude/rules")),
  ];
}

/** A rule file with `paths` is loaded only with a file that they match. */
function unscopedRules(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name))
    .filter((file) => !/^paths\s*:/im.test(readFileSync(file, "utf8")));
}

function mayExclude(folder: string): boolean {
  try {
    return ["settings.json", "settings.local.json"].some((name) =>
      readTextIfPresent(join(folder, name))?.includes("claudeMdExcludes"),
    );
  } catch {
    return true;
  }
}
