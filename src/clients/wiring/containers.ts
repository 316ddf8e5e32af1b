// The objects and arrays around an entry of ours: those that we made go with it, and the user's stay.
import { getNodePath, type Node } from "jsonc-parser";
import { removeEntry, replaceNode, sourceOf } from "./json-text.ts";

/** The text of each container that was there, empty, before we filled it, by its path. The file itself is "". */
export type Emptied = Record<string, string>;

export function textToFill(original: string | undefined): string {
  return original?.trim() ? original : "{}\n";
}

/** What to remember before adding to a container of `text`, which is `original` as changed so far. */
export function noteIfEmpty(original: string | undefined, text: string, container: Node): Emptied {
  if (original === undefined || container.children?.length !== 0) return {};
  return { [getNodePath(container).join(".")]: container.parent ? sourceOf(text, container) : original };
}

/** Removes a node, and each container that this leaves with no purpose. `null` when that is the whole file. */
export function removeUpward(text: string, node: Node, emptied: Emptied): string | null {
  const container = node.parent?.type === "property" ? node.parent.parent : node.parent;
  if (!container) return null;
  const before = emptied[getNodePath(container).join(".")];
  const bare = (source: string): string => source.replace(/[\s[\]{}]/g, "");
  const around = sourceOf(text, container).replace(sourceOf(text, container.children?.[0] ?? node), "");
  // Another entry, or a comment that the memo does not hold.
  if (!["", bare(before ?? "")].includes(bare(around))) return removeEntry(text, node);
  if (before === undefined) return removeUpward(text, container, emptied);
  return container.parent ? replaceNode(text, container, before) : before;
}
