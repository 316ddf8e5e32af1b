import type { Memory } from "../memory/index/schema.ts";
import { rulesAsImported } from "../memory/index/sources.ts";
import { pathInside, realPath } from "../workspace/root.ts";
import type { Event } from "./event.ts";

/**
 * The global rules that an agent has read at their source, as ledger entries. Only what is certain counts: the
 * client is known to load that file, and the file still says what the rule does.
 */
export function alreadyLoaded(
  { root, index }: Memory,
  event: Event,
  moved: string[],
): Record<string, string> {
  if (!("loaded" in event)) return {};
  const rules = rulesAsImported(index);
  if (rules.length === 0) return {};
  const loaded = event.loaded().flatMap((path) => pathInside(root, realPath(path)) || []);
  // From a subfolder, a client follows an import that leads out of it only if the user once said yes.
  const followsImports = realPath(event.home) === root;
  const isRead = (file: string, via: string | null): boolean =>
    !moved.includes(file) && (loaded.includes(file) || (followsImports && loaded.includes(via ?? "")));
  return Object.fromEntries(
    rules.filter(({ file, via }) => isRead(file, via)).map(({ path, hash }) => [path, hash]),
  );
}
