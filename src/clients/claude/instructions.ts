import { dirname, join } from "node:path";
import { fileInside } from "../../workspace/inside.ts";
import { entriesIn, readText, readTextIfPresent } from "../../workspace/read.ts";
import type { Environment } from "../client.ts";

/**
 * The instruction files that an agent is sure to have loaded at its start. Explore and Plan load none,
 * a custom subagent can opt out, and AGENTS.md is read only by some versions, so none of those count.
 */
export function loadedInstructions(home: string, role: string | undefined, env: Environment): string[] {
  if ((role !== undefined && role !== "general-purpose") || env.CLAUDE_CODE_DISABLE_CLAUDE_MDS) return [];
  const folders = [home];
  for (let folder = home; dirname(folder) !== folder; folder = dirname(folder)) folders.push(dirname(folder));
  const own = env.CLAUDE_CONFIG_DIR ?? join(env.HOME ?? "", ".claude");
  const places = [
    (name: string) => join(own, name),
    ...folders.map((folder) => (name: string) => fileInside(folder, `.claude/${name}`)),
  ];
  if (places.some(mayExclude)) return [];
  return [
    ...folders.map((folder) => join(folder, "CLAUDE.md")),
    join(home, ".claude/CLAUDE.md"),
    ...unscopedRules(home, ".claude/rules"),
  ];
}

/** A rule file with `paths` is loaded only with a file that they match. */
function unscopedRules(home: string, folder: string): string[] {
  return ifReadable(() => entriesIn(fileInside(home, folder))).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return unscopedRules(home, path);
    return ifReadable(() =>
      path.endsWith(".md") && !/^paths\s*:/im.test(readText(fileInside(home, path)))
        ? [join(home, path)]
        : [],
    );
  });
}

/** What cannot be read here is not known to be loaded, and its rules are sent. */
function ifReadable<Entry>(list: () => Entry[]): Entry[] {
  try {
    return list();
  } catch {
    return [];
  }
}

function mayExclude(fileNamed: (name: string) => string): boolean {
  try {
    return ["settings.json", "settings.local.json"].some((name) =>
      readTextIfPresent(fileNamed(name))?.includes("claudeMdExcludes"),
    );
  } catch {
    return true;
  }
}
