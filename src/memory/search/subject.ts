import type { Database } from "../../workspace/database.ts";
import { isTopical } from "./common-words.ts";
import { rank } from "./rank.ts";
import { stemsOf } from "./terms.ts";
import { wordsOf } from "./words.ts";

const MOST_WORDS = 40;

/** The stems of each word that says what a text is about, once for all forms of the word. */
export function topicsOf(text: string): string[][] {
  const topics = new Map<string | undefined, string[]>();
  for (const word of wordsOf(text.replace(/\bhttps?:\/\/\S+/g, " ")).filter(isTopical)) {
    if (topics.size === MOST_WORDS) break;
    const stems = stemsOf(word);
    topics.set(stems[0], stems);
  }
  return [...topics.values()];
}

/** The delivered items on a text's subject, best first. Nobody asked for them, so a weak match is left out. */
export function itemsOnSubject(index: Database, text: string, limit: number): string[] {
  const query = topicsOf(text).map((terms) => [{ terms, weight: 1 }]);
  // The more words a text has, the more of them match by chance.
  const floor = 0.5 + 0.16 * Math.log2(Math.max(1, query.length));
  return rank(index, query, { where: "delivered", limit, floor });
}
