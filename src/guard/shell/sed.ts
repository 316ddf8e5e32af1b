import type { Step } from "../edit.ts";
import type { Word } from "./words.ts";

const CLASSES: Record<string, string> = {
  space: "\\s",
  blank: " \\t",
  digit: "0-9",
  alpha: "a-zA-Z",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
};

const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|\+\d+|/(?:\\.|[^/\\\n])*/I?)`;
const PREFIX = new RegExp(String.raw`[\s;{}]*(?:${ADDRESS}(?:,${ADDRESS})?)?[\s!]*`, "y");
const SUBSTITUTE = /s([^\w\s\\])((?:\\[\s\S]|(?!\1)[^\\])*)\1((?:\\[\s\S]|(?!\1)[^\\])*)\1(\w*)/y;
const INSERT = /[aic][ \t]*\\?\n?((?:\\[\s\S]|[^\\\n])*)/y;
const OTHER = /\{|[^;\n]*/y;

/** What `sed -i` or `perl -i` does to its files. Nothing if the call does not edit in place. */
export function inPlaceEdit(program: string, args: Word[]): { files: Word[]; steps: Step[] } | undefined {
  const isPerl = program === "perl";
  const scripts: string[] = [];
  const operands: Word[] = [];
  let [inPlace, extended, hasScript] = [false, isPerl, false];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] as Word;
    const { value } = word;
    // What follows -i is a backup suffix, and BSD's sed takes an empty one as a word of its own.
    const flags = /^-([a-hj-zA-Z\d]*)(i?)/.exec(value);
    if (value === "") continue;
    if (value.startsWith("--expression=")) scripts.push(value.slice("--expression=".length));
    else if (!flags) operands.push(word);
    else {
      const letters = isPerl && /^-[MI]/.test(value) ? "" : (flags[1] ?? "");
      inPlace ||= (flags[2] === "i" && letters === flags[1]) || value.startsWith("--in-place");
      extended ||= /[Er]/.test(letters) || value === "--regexp-extended";
      if (letters.endsWith("e") || value === "--expression") scripts.push(args[++at]?.value ?? "");
      else if (letters.endsWith("f")) [hasScript, at] = [true, at + 1];
    }
  }
  if (!inPlace) return undefined;
  if (scripts.length === 0 && !hasScript) scripts.push(operands.shift()?.value ?? "");
  return { files: operands, steps: stepsOf(scripts.join("\n"), extended) };
}

/** Addresses are passed over, so a substitution is judged as if it ran on every line. */
function stepsOf(script: string, extended: boolean): Step[] {
  const steps: Step[] = [];
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(script);
    at += match?.[0].length ?? 0;
    return match;
  };
  for (take(PREFIX); at < script.length; take(PREFIX)) {
    const substitution = take(SUBSTITUTE);
    const insertion = substitution ? null : take(INSERT);
    if (substitution) steps.push(substitutionOf(substitution, extended));
    else if (insertion) steps.push({ type: "append", text: `\n${unescaped(insertion[1] ?? "")}\n` });
    else take(OTHER);
  }
  return steps;
}

function unescaped(text: string): string {
  return text.replace(/\\([\s\S])/g, (_, char) => (char === "n" ? "\n" : char === "t" ? "\t" : char));
}

function substitutionOf([, , search = "", replacement = "", flags = ""]: string[], extended: boolean): Step {
  // In a basic expression these are plain until a backslash makes them special: the reverse of JavaScript.
  const source = (extended ? search : search.replace(/\\[\s\S]|[(){}+?|]/g, flipEscape))
    .replace(/\[:(\w+):\]/g, (whole, name) => CLASSES[name] ?? whole)
    .replace(/\\[<>]/g, "\\b");
  const to = replacement.replace(/\\[\s\S]|&|\$(?!\d)/g, (part) => {
    if (part === "&") return "$&";
    return /^\\\d/.test(part) ? `$${part[1]}` : unescaped(part).replace("$", "$$$$");
  });
  try {
    return {
      type: "substitute",
      from: new RegExp(source, (flags.includes("g") ? "g" : "") + (/i/i.test(flags) ? "i" : "")),
      to,
    };
  } catch {
    return { type: "replace", from: unescaped(search), to: unescaped(replacement), all: true };
  }
}

function flipEscape(part: string): string {
  if (part.length === 1) return `\\${part}`;
  return /[(){}+?|]/.test(part) ? part.slice(1) : part;
}
