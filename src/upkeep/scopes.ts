import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Item } from "../memory/item.ts";
import { anchorOf, globsOf, hasWildcard, matcherOf } from "../memory/scope.ts";
import { gitFields, listFiles } from "../workspace/git.ts";
import type { Finding } from "./finding.ts";
import { type Fate, fateOf } from "./renames.ts";

type Field = "files" | "except";

/** Scope entries that match no file: gone, renamed, or never there. */
export function staleScopes(root: string, items: Item[]): Finding[] {
  const listed = listFiles(root);
  if (!listed) return [];
  const deleted = new Set(gitFields(root, "ls-files", "-z", "--deleted"));
  const files = listed.filter((path) => !deleted.has(path));
  const folders = new Set(files.flatMap((path) => foldersOf(path.normalize("NFC"))));
  // An empty folder that a move left behind does not count, but one that git ignores does.
  const ignored =
    gitFields(root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory") ?? [];
  const isIgnored = (path: string): boolean =>
    ignored.some((top) => `${path}/`.startsWith(top) || top === path);
  const exists = (path: string): boolean =>
    path === "" || folders.has(path) || (existsSync(join(root, path)) && isIgnored(path));

  const fates = new Map<string, Fate | undefined>();
  const fateOfEntry = (entry: string): Fate | undefined => {
    const anchors = [...new Set(globsOf(entry).map(anchorOf))];
    const present = anchors.filter(exists);
    if (present.length > 0) {
      const matches = !hasWildcard(entry) || present.some(isIgnored) || files.some(matcherOf([entry]));
      return matches ? undefined : { type: "unknown" };
    }
    return anchors.length === 1 && everDeleted().has(anchors[0] as string)
      ? fateOf(root, anchors[0] as string, exists)
      : { type: "unknown" };
  };
  // One pass over the history spares a git call for each scope that never existed.
  let deletedPaths: Set<string> | undefined;
  const everDeleted = (): Set<string> => {
    const flags = ["-z", "--name-only", "--no-renames", "--relative", "--diff-filter=D"];
    deletedPaths ??= new Set(
      [
        ...(gitFields(root, "log", "--format=", ...flags) ?? []),
        ...(gitFields(root, "diff", ...flags, "HEAD", "--") ?? []),
      ].flatMap(foldersOf),
    );
    return deletedPaths;
  };

  return items.flatMap((item) =>
    (["files", "except"] as const).flatMap((field) =>
      item[field].flatMap((entry) => {
        if (!fates.has(entry)) fates.set(entry, fateOfEntry(entry));
        const fate = fates.get(entry);
        // An exception that matches nothing does no harm, unless its files have only moved.
        return fate && (field === "files" || fate.type === "moved")
          ? findingOf(item, field, entry, fate)
          : [];
      }),
    ),
  );
}

/** A path and each folder above it. */
function foldersOf(path: string): string[] {
  return path.split("/").map((_, at, segments) => segments.slice(0, at + 1).join("/"));
}

function findingOf({ id, path }: Item, field: Field, entry: string, fate: Fate): Finding {
  const edit = `\`lembra edit ${id} --${field === "files" ? "file" : "except"} <path>\``;
  const about = { id, file: path };
  if (fate.type === "unknown") {
    return {
      check: "empty-scope",
      level: "note",
      ...about,
      message: `Its scope ${entry} matches no file.`,
      hint: `If that is a slip, use ${edit}.`,
    };
  }
  if (fate.type === "deleted") {
    const hint = `Give it another with ${edit}, or run \`lembra retire ${id}\`.`;
    return {
      check: "empty-scope",
      level: "fault",
      ...about,
      message: `Its scope ${entry} matches no file: what was there is gone.`,
      hint,
    };
  }
  const anchor = anchorOf(globsOf(entry)[0] ?? "");
  const renamed = entry.replace(anchor, () => fate.to);
  const summary = `Its scope ${entry} is now ${renamed}.`;
  const canFollow = fate.isCertain && renamed !== entry && !/[*?{]/.test(fate.to);
  return {
    check: "renamed-scope",
    level: "fault",
    ...about,
    message: `Its scope ${entry} matches no file: git shows ${anchor} moved to ${fate.to}.`,
    hint: canFollow
      ? "`lembra doctor --fix` follows the move."
      : `Following it might widen the scope, so choose with ${edit}.`,
    repair: canFollow
      ? {
          summary,
          revise: (item) => ({ [field]: item[field].map((one) => (one === entry ? renamed : one)) }),
        }
      : undefined,
  };
}
