import type { Database } from "../../workspace/database.ts";
import { type IndexedItem, itemsAt } from "../index/queries.ts";
import { rank } from "./rank.ts";
import { topicsOf } from "./subject.ts";

const CANDIDATES = 20;
const MOST_SIMILAR = 3;

/** The items, ended ones aside, whose title says much the same as this one. */
export function similarItems(index: Database, title: string): IndexedItem[] {
  const topics = topicsOf(title);
  const query = topics.map((terms) => [{ terms, weight: 1 }]);
  return itemsAt(index, rank(index, query, { where: "NOT ended", limit: CANDIDATES, floor: 0 }))
    .filter((item) => areAlike(topics, topicsOf(item.title)))
    .slice(0, MOST_SIMILAR);
}

/** One shared word is enough only when the titles have little else. */
function areAlike(a: string[][], b: string[][]): boolean {
  const stems = new Set(b.flat());
  const shared = a.filter((topic) => topic.some((stem) => stems.has(stem))).length;
  return (2 * shared) / (a.length + b.length) >= (shared > 1 ? 0.55 : 0.65);
}
