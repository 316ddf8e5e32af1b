import type { Item } from "../memory/item.ts";
import { compilePattern } from "../memory/pattern.ts";

/** An item, as far as enforcing it goes. */
export type Guard = Pick<
  Item,
  | "id"
  | "path"
  | "title"
  | "files"
  | "except"
  | "forbid"
  | "forbidCommand"
  | "ignoreCase"
  | "enforce"
  | "squad"
>;

export interface Pattern {
  guard: Guard;
  source: string;
  regex: RegExp;
}

/** A pattern that ran out of time. `file` is absent for a command. */
export interface Unchecked {
  id: string;
  pattern: string;
  file?: string;
}

export function patternsOf(guard: Guard, field: "forbid" | "forbidCommand"): Pattern[] {
  return guard[field].flatMap((source) => {
    try {
      return { guard, source, regex: compilePattern(source, guard.ignoreCase) };
    } catch {
      // The index names it among the item's faults, and the item's other patterns still hold.
      return [];
    }
  });
}
