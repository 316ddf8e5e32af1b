// The values of a task's fields, as people type them.
import { fold } from "../../memory/search/words.ts";
import { LembraError } from "../../workspace/error.ts";
import { shorten } from "../../workspace/text.ts";
import { GATES, type Gate, idKey, type Risk } from "./task.ts";

const NOTHING = /^(?:nenhuma?|none|nothing|null|sem\s|n\/?a|[-–—~]*\s*$|[-–—]+\s)(?![\w/-]|\.\w)/;
const LONGEST_RANGE = 1000;
const RISKS: [RegExp, Risk][] = [
  [/^(?:low|baix[oa])\b/, "low"],
  [/^(?:medium|medi[oa])\b/, "medium"],
  [/^(?:high|alt[oa]|critical|critic[oa])\b/, "high"],
];

export function unknownValue(field: string, value: string, hint: string): LembraError {
  return new LembraError("invalid", `Its ${field} "${shorten(value, 80)}" is not understood.`, hint);
}

/** Without its trailing comment, its links' addresses and its emphasis. */
export function bare(value: string): string {
  return value
    .replace(/<!--.*?(?:-->|$)/g, "")
    .replace(/(?:^|\s)#\s.*/, "")
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/[*`]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "")
    .trim();
}

function withoutAsides(value: string): string {
  let depth = 0;
  return Array.from(bare(value), (char) => {
    if (char === "(") depth++;
    const kept = depth > 0 ? "" : char;
    if (char === ")" && depth > 0) depth--;
    return kept;
  })
    .join("")
    .trim();
}

export function isNothing(value: string): boolean {
  return NOTHING.test(fold(withoutAsides(value)));
}

export function readGates(value: string): Gate[] | undefined {
  const text = withoutAsides(value).replace(/\s[-–—]\s.*/, "");
  if (text === "") return undefined;
  const names = fold(text)
    .replace(/tech[ -]?review/g, "tech_review")
    .split(/[\s,;+[\]"']+/)
    .filter((name) => !["", "e", "and"].includes(name));
  if (names.every((name) => /^(?:none|nenhum)$/.test(name))) return [];
  if (names.every((name) => GATES.some((gate) => gate === name)))
    return GATES.filter((gate) => names.includes(gate));
  throw unknownValue("gates", value, "Use none, [qa] or [qa, tech_review].");
}

export function readRisk(value: string): Risk | undefined {
  if (isNothing(value)) return undefined;
  const risk = RISKS.find(([words]) => words.test(fold(bare(value)).replace(/^[^a-z]+/, "")))?.[1];
  if (risk) return risk;
  throw unknownValue("risk", value, "Use low, medium or high.");
}

export function readModel(value: string): string | undefined {
  return isNothing(value) ? undefined : withoutAsides(value).split(/\s/)[0];
}

/** The ids in a phrase such as "T1–T3 e T5 (the schema)". An id that `known` lacks is kept, to be refused. */
export function readDependencies(value: string, known: Set<string>): string[] {
  const text = withoutAsides(value).replace(/^\[(.*)\]$/, "$1");
  if (known.has(idKey(text))) return [text];
  if (isNothing(text)) return [];
  const spelled = text.replace(
    /\b([a-z]+-?)(\d+)\s*(?:[-–]|\.{2,3}|…|\s(?:a|até|ate|to)\s)\s*\1(\d+)\b/gi,
    (range, prefix, from, to) => {
      const length = Number(to) - Number(from) + 1;
      if (known.has(idKey(range)) || length < 1 || length > LONGEST_RANGE) return range;
      return Array.from({ length }, (_, n) => prefix + (Number(from) + n)).join(", ");
    },
  );
  const isId = (word: string): boolean => known.has(idKey(word)) || /^[a-z]{0,8}-?\d[\w.-]*$/i.test(word);
  // What follows the ids in each part is a remark, and may mention other tasks.
  const ids = spelled.split(/[,;+&/→]|\s(?:e|and)\s/).flatMap((part) => {
    const words = part
      .trim()
      .split(/\s+/)
      .map((word) => word.replace(/[.:]$/, ""));
    const end = words.findIndex((word) => !isId(word));
    return words.slice(0, end < 0 ? undefined : end);
  });
  return ids.length > 0 ? ids : [text];
}
