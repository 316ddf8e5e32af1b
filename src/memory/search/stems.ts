import { stemmer as english } from "@orama/stemmers/english";
import { stemmer as portuguese } from "@orama/stemmers/portuguese";
import { fold } from "./words.ts";

/** Forms that no suffix rule relates, and British spellings. */
const ENGLISH_FORMS: [RegExp, string][] = [
  [/^(writ)ten$|^wrote$/, "write"],
  [/^chosen?$/, "choose"],
  [/^broken?$/, "break"],
  [/^thrown$|^threw$/, "throw"],
  [/^(buil|sen|spen)t$/, "$1d"],
  [/^paid$/, "pay"],
  [/^ran$/, "run"],
  [/^kept$/, "keep"],
  [/^children$/, "child"],
  [/^indices$/, "index"],
  [/^(status|alias)(es)?$/, "$1es"],
  [/(?<=.{4})is(e|es|ed|ing|ation|ations)$/, "iz$1"],
];

/** Puts a folded word in the singular and gives back the accents that the stemmer's suffixes need. */
const PORTUGUESE_FORMS: [RegExp, string][] = [
  [/(?<=.{2})[oa]es$/, "ao"],
  [/(?<=.[eiou])ns$/, "m"],
  [/(?<=.{2})([aeo])is$/, "$1l"],
  [/cao$/, "ção"],
  [/ao$/, "ão"],
  [/encia(s?)$/, "ência"],
  [/avel$/, "ável"],
  [/ivel$/, "ível"],
];

function rewrite(word: string, forms: [RegExp, string][]): string {
  return forms.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), word);
}

export function englishStem(word: string): string {
  return english(rewrite(word, ENGLISH_FORMS));
}

export function portugueseStem(word: string): string {
  // The stemmer leaves these endings on short roots, which would keep "migração" from "migrar".
  return fold(portuguese(rewrite(word, PORTUGUESE_FORMS))).replace(/(?<=.{3})(aca|[ai]ment)$/, "");
}
