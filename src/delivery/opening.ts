// What a session start holds, as seen from outside a session.
import type { Ref } from "../memory/index/coverage.ts";
import { itemsAt } from "../memory/index/queries.ts";
import { type Item, reachOf } from "../memory/item.ts";
import type { Database } from "../workspace/database.ts";
import { emptyLedger } from "./ledger.ts";
import { openingOccasion } from "./occasion.ts";
import { planAnswer } from "./plan.ts";
import { entryOf } from "./wording.ts";

/** How many global rules fit in the start of a session whose agent has read none of their sources. */
export function openingFit(index: Database): { fitting: number; overflowing: number } {
  const source = { load: ({ path }: Ref) => itemsAt(index, [path])[0], keyOf: ({ path }: Ref) => path };
  const { ids, left } = planAnswer(
    openingOccasion({ index, seat: { tree: { squads: [] } }, amiss: { broken: [], moved: [] } }),
    emptyLedger(),
    source,
  );
  return { fitting: ids.length, overflowing: left };
}

export interface Addition extends ReturnType<typeof openingFit> {
  rules: number;
  characters: number;
}

/** What items that have just become active add to each session start. */
export function additionOf(index: Database, activated: Item[]): Addition | undefined {
  const rules = activated.filter((item) => item.kind === "rule" && reachOf(item).length === 0);
  if (rules.length === 0) return undefined;
  const characters = rules.reduce((sum, rule) => sum + entryOf(rule).length + 1, 0);
  return { rules: rules.length, characters, ...openingFit(index) };
}
