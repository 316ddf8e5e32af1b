import type { Item } from "../item.ts";
import { ENGLISH_GRAMMAR, PORTUGUESE_GRAMMAR } from "./common-words.ts";
import { englishStem, portugueseStem } from "./stems.ts";
import { wordsOf } from "./words.ts";

/** Each term in the index starts with a letter that says what it is, so that the three kinds never collide. */
export const TAG = { word: "w", english: "e", portuguese: "p" };

const stemsByWord = new Map<string, string[]>();

/** The English stem and then the Portuguese one. A word in another script, or with digits, is its own stem. */
export function stemsOf(word: string): string[] {
  let stems = stemsByWord.get(word);
  if (!stems) {
    stems = /^[a-z]{3,}$/.test(word)
      ? [TAG.english + englishStem(word), TAG.portuguese + portugueseStem(word)]
      : [TAG.english + word];
    stemsByWord.set(word, stems);
  }
  return stems;
}

/** What the full-text index holds for an item, and how many distinct words its body has. */
export function searchTextOf(item: Item): { title: string; body: string; words: number } {
  const title = wordsOf(item.title);
  const body = wordsOf([item.why, ...item.files].join("\n"));
  // Portuguese rules would merge English "data" with "date". The reverse is wanted: Portuguese borrows "hooks".
  const stemCount = isEnglish([...title, ...body]) ? 1 : 2;
  const terms = (words: string[]): string =>
    [...new Set(words)]
      .map((word) => `${TAG.word}${word} ${stemsOf(word).slice(0, stemCount).join(" ")}`)
      .join(" ");
  return { title: terms(title), body: terms(body), words: new Set(body).size };
}

function isEnglish(words: string[]): boolean {
  const count = (grammar: Set<string>): number => words.filter((word) => grammar.has(word)).length;
  return count(ENGLISH_GRAMMAR) > 3 * count(PORTUGUESE_GRAMMAR);
}
