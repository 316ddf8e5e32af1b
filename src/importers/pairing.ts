import type { Item } from "../memory/item.ts";
import type { Incoming } from "./types.ts";

/** What must be equal for two texts to be one: a record's whole file, or else the why, or the title with it. */
function textKeys(text: { hash?: string; record?: string } | undefined, why: string): string[] {
  return text?.record === undefined
    ? [`hash ${text?.hash}`, ...(why === "" ? [] : [`why ${why}`])]
    : [`record ${text.record}`];
}

/** Surest first. The second follows a text to a new heading or file, so that what people set goes with it. */
const WAYS: ((source: string, texts: string[]) => string[])[] = [
  (source, texts) => texts.map((text) => `${source} ${text}`),
  (_, texts) => texts,
  (source) => [source],
];

/** The existing item for each source that has one. */
export function pairUp(incoming: Incoming[], known: Item[]): Map<string, Item> {
  const pairs = new Map<string, Item>();
  const free = new Set(known);
  for (const keysOf of WAYS) {
    const byKey = new Map<string, Item[]>();
    for (const item of free) {
      for (const key of keysOf(item.source ?? "", textKeys(item.imported, item.why)))
        byKey.set(key, [...(byKey.get(key) ?? []), item]);
    }
    for (const one of incoming.filter(({ source }) => !pairs.has(source))) {
      const candidates = keysOf(one.source, textKeys(one, one.why)).flatMap((key) => byKey.get(key) ?? []);
      const item = candidates.find((candidate) => free.has(candidate));
      if (!item) continue;
      pairs.set(one.source, item);
      free.delete(item);
    }
  }
  return pairs;
}
