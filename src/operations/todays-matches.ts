import type { Finding } from "../guard/added.ts";
import { checkFiles } from "../guard/check.ts";
import type { Unchecked } from "../guard/patterns.ts";
import type { Item } from "../memory/item.ts";
import { isLembraError } from "../workspace/error.ts";
import { requireRoot } from "../workspace/root.ts";
import type { Tree } from "../workspace/tree.ts";
import type { Caller } from "./operation.ts";

const SAMPLE = 3;

export interface Matches {
  count: number;
  files: number;
  sample: Finding[];
  unchecked: Unchecked[];
}

/** How many lines an item's `forbid` patterns match now. Nothing without patterns, or outside git. */
export function todaysMatches(item: Item, tree: Tree, { cwd }: Caller): Matches | undefined {
  if (item.forbid.length === 0) return undefined;
  try {
    const { findings, unchecked } = checkFiles(requireRoot(cwd), tree, [item]);
    const files = new Set(findings.map(({ file }) => file)).size;
    return { count: findings.length, files, sample: findings.slice(0, SAMPLE), unchecked };
  } catch (error) {
    // The item is saved by now, and a count is not worth failing for.
    if (isLembraError(error)) return undefined;
    throw error;
  }
}
