import { randomInt } from "node:crypto";
import { MEMORY_DIR } from "../../workspace/root.ts";
import { fold } from "../search/words.ts";

// No i, l, o, 0 or 1: ids get read aloud and typed.
const LETTERS = "abcdefghjkmnpqrstuvwxyz";
const DIGITS = "23456789";
const LONGEST_SLUG = 48;

/** Random, since two branches would take the same next number. The digit keeps it from being a word. */
export function newId(isTaken: (id: string) => boolean): string {
  const pick = (alphabet: string): string => alphabet.charAt(randomInt(alphabet.length));
  for (;;) {
    const id = pick(LETTERS) + Array.from({ length: 5 }, () => pick(LETTERS + DIGITS)).join("");
    if (/\d/.test(id) && !isTaken(id)) return id;
  }
}

/** ASCII only, so that the name is the same on every file system. */
export function itemPath(id: string, title: string, kind: string): string {
  const words = fold(title)
    .replace(/['’]/g, "")
    .match(/[a-z0-9]+/g) ?? [kind];
  const slug = words.join("-");
  const cut = slug.length > LONGEST_SLUG ? slug.slice(0, LONGEST_SLUG).replace(/-[^-]*$/, "") : slug;
  return `${MEMORY_DIR}/${id}-${cut}.md`;
}
