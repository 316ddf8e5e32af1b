import { readContent } from "../text.ts";
import type { SimpleCommand } from "./command.ts";
import { pathsOf, type Word } from "./words.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\\": "\\", '"': '"', "'": "'" };

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (whole, char) => ESCAPES[char] ?? whole);
}

export function operandsOf({ args }: SimpleCommand): Word[] {
  return args.filter(({ value }) => !value.startsWith("-"));
}

function textOfFiles(words: Word[], cwd: string | undefined): string {
  const contents = words.flatMap((word) => pathsOf(word, cwd)).map(readContent);
  return contents.filter((content) => typeof content === "string").join("");
}

/** What a command reads on standard input, where that can be seen. */
export function visibleInput({ input, cwd }: SimpleCommand): string | undefined {
  if (input === undefined || typeof input === "string") return input;
  return "program" in input ? visibleOutput(input) : textOfFiles([input], cwd);
}

/** What a command prints, where that can be seen without running it. */
export function visibleOutput(command: SimpleCommand): string | undefined {
  const values = command.args.map(({ value }) => value);
  switch (command.program) {
    case ":":
      return "";
    case "echo": {
      const flags = /^-[neE]+$/.test(values[0] ?? "") ? (values.shift() ?? "") : "";
      const text = values.join(" ");
      return (flags.includes("e") ? unescaped(text) : text) + (flags.includes("n") ? "" : "\n");
    }
    case "printf":
      return printf(values[0] === "--" ? values.slice(1) : values);
    case "cat": {
      const files = operandsOf(command);
      const readsInput = files.length === 0 || values.includes("-");
      return (readsInput ? (visibleInput(command) ?? "") : "") + textOfFiles(files, command.cwd);
    }
    case "tee":
      return visibleInput(command);
    default:
      return undefined;
  }
}

/** The format is used again for as long as values are left. */
function printf([format = "", ...values]: string[]): string {
  let text = "";
  let left: number;
  do {
    left = values.length;
    text += unescaped(format).replace(/%[-\d.]*([%a-z])/g, (_, kind) => {
      if (kind === "%") return "%";
      return kind === "b" ? unescaped(values.shift() ?? "") : (values.shift() ?? "");
    });
  } while (values.length > 0 && values.length < left);
  return text;
}
