import type { Step } from "../edit.ts";
import { stepsOfScript } from "./sed.ts";
import type { Word } from "./words.ts";

const SHORT_FORMS: Record<string, string> = {
  "in-place": "i",
  expression: "e",
  file: "f",
  "regexp-extended": "E",
};

interface Arguments {
  letters: string;
  scripts: string[];
  operands: Word[];
}

/** sed and Perl agree on this much: flags can be run together, -e takes a script, and -i may carry a suffix. */
function readArguments(args: Word[]): Arguments {
  const read: Arguments = { letters: "", scripts: [], operands: [] };
  // BSD's sed takes an empty suffix as a word of its own.
  const rest = args.filter(({ value }) => value !== "");
  for (let word = rest.shift(); word; word = rest.shift()) {
    const [, long, given] = /^--([\w-]*)(?:=(.*))?$/s.exec(word.value) ?? [];
    const letters =
      long === undefined ? /^-(?:[MI]|([a-hj-zA-Z\d]*i?))/.exec(word.value)?.[1] : SHORT_FORMS[long];
    if (!word.value.startsWith("-")) read.operands.push(word);
    read.letters += letters ?? "";
    const value = /[ef]$/.test(letters ?? "") ? (given ?? rest.shift()?.value ?? "") : undefined;
    if (value !== undefined) read.scripts.push(letters?.endsWith("e") ? value : "");
  }
  return read;
}

/** What `sed -i` or `perl -i` does, and to which files. Nothing if the call does not edit in place. */
export function inPlaceEdit(program: string, args: Word[]): { files: Word[]; steps: Step[] } | undefined {
  const { letters, scripts, operands } = readArguments(args);
  if (!letters.includes("i")) return undefined;
  const script = scripts.length > 0 ? scripts.join("\n") : (operands.shift()?.value ?? "");
  const ofSed = /[Er]/.test(letters) ? "extended" : "basic";
  return { files: operands, steps: stepsOfScript(script, program === "perl" ? "perl" : ofSed) };
}
