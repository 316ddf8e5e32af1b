import type { Item } from "../memory/item.ts";
import type { Incoming } from "./types.ts";

const hasSameText = (incoming: Incoming, { imported, why }: Item): boolean =>
  incoming.record === undefined
    ? incoming.hash === imported?.hash || (why !== "" && incoming.why === why)
    : incoming.record === imported?.record;

/** Surest first. The second follows a text to a new heading or file, so that what people set goes with it. */
const WAYS: ((incoming: Incoming, item: Item) => boolean)[] = [
  (incoming, item) => incoming.source === item.source && hasSameText(incoming, item),
  hasSameText,
  (incoming, item) => incoming.source === item.source,
];

/** The existing item for each source that has one. */
export function pairUp(incoming: Incoming[], known: Item[]): Map<string, Item> {
  const pairs = new Map<string, Item>();
  const free = new Set(known);
  for (const isMatch of WAYS) {
    for (const one of incoming.filter(({ source }) => !pairs.has(source))) {
      const item = [...free].find((candidate) => isMatch(one, candidate));
      if (!item) continue;
      pairs.set(one.source, item);
      free.delete(item);
    }
  }
  return pairs;
}
