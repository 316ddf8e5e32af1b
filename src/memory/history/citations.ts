import { recordNumberOf } from "../imported.ts";
import type { Item } from "../item.ts";

const RECORD = /\bADRs?[-_ #]{0,2}\d{1,5}\b(?:(?:\s*[,/+&]\s*|\s+(?:and|e)\s+)0\d{2,4}\b)*/gi;
const ID = /\b(?=[a-z]*\d)[a-z][a-z\d]{5}\b/g;

/** The names by which a commit can cite an item. */
export function citationKeysOf({ id, source }: Item): string[] {
  const number = source === undefined ? undefined : recordNumberOf(source);
  return [id.toLowerCase(), ...(number === undefined ? [] : [`adr ${number}`])];
}

/** All that may be a citation. Which of them name an item is decided when ranking, since items come and go. */
export function citationsIn(message: string): { records: string[]; ids: string[] } {
  const numbers = (message.match(RECORD) ?? []).flatMap((mention) => mention.match(/\d+/g) ?? []);
  return {
    records: [...new Set(numbers.map((digits) => `adr ${Number(digits)}`))],
    ids: [...new Set(message.match(ID))],
  };
}

export function withoutCitations(subject: string): string {
  return subject.replace(RECORD, " ").replace(/\(?#\d+\)?/g, " ");
}
