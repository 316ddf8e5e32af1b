// The operations that move items through their life.
import * as z from "zod";
import type { Draft } from "../memory/draft.ts";
import type { Item } from "../memory/item.ts";
import * as lifecycle from "../memory/lifecycle.ts";
import { findItem } from "../memory/reference.ts";
import type { Database } from "../workspace/database.ts";
import { LembraError } from "../workspace/error.ts";
import { changeMemory } from "./access.ts";
import { operation } from "./operation.ts";

const one = z.object({ ref: z.string() });
const several = z.object({ refs: z.array(z.string()).min(1, "Name at least one item.") });

function findAll(index: Database, refs: string[]): Item[] {
  return [...new Map(refs.map((ref) => findItem(index, ref)).map((item) => [item.path, item])).values()];
}

/** `item` is there too when there is just one, as for the commands that take one. */
function listing(draft: Draft, found: Item[]): { item?: Item; items: Item[] } {
  const items = found.map(draft.current);
  return { item: items.length === 1 ? items[0] : undefined, items };
}

export const confirm = operation(several, ({ refs }, caller) =>
  changeMemory(caller, (draft, { index }) => {
    const items = findAll(index, refs).map((item) => lifecycle.confirm(draft, item));
    const replaced = items.flatMap((item) => lifecycle.endReplaced(draft, item));
    return { ...listing(draft, items), replaced };
  }),
);

export const retire = operation(several, ({ refs }, caller) =>
  changeMemory(caller, (draft, { index }) =>
    listing(
      draft,
      findAll(index, refs).map((item) => lifecycle.end(draft, item)),
    ),
  ),
);

function findConcern(index: Database, ref: string, instead: (id: string) => string): Item {
  const item = findItem(index, ref, "concern");
  if (item.kind === "concern") return item;
  throw new LembraError(
    "invalid",
    `${item.id} is a ${item.kind}, not a concern.`,
    `Use \`${instead(item.id)}\`.`,
  );
}

export const resolve = operation(one, ({ ref }, caller) =>
  changeMemory(caller, (draft, { index }) => ({
    item: lifecycle.end(
      draft,
      findConcern(index, ref, (id) => `lembra retire ${id}`),
    ),
  })),
);

export const reopen = operation(one, ({ ref }, caller) =>
  changeMemory(caller, (draft, { index }) => ({
    item: lifecycle.revive(
      draft,
      findConcern(index, ref, (id) => `lembra edit ${id} --reactivate`),
    ),
  })),
);

export const remove = operation(one, ({ ref }, caller) =>
  changeMemory(caller, (draft, { index }) => {
    const item = findItem(index, ref);
    return { item, unlinked: lifecycle.erase(draft, item) };
  }),
);
