import { runBounded } from "./bounded.ts";
import { type Guard, patternsOf, type Unchecked } from "./patterns.ts";

/** A simple command on one line, without its quotes. */
export interface CommandLine {
  text: string;
  /** Its arguments only mention things, as grep's do, so a match counts only from the program's name on. */
  onlyQuotes: boolean;
  /** Where it runs, if that can be told. */
  cwd?: string;
}

export interface CommandFinding {
  id: string;
  enforce: Guard["enforce"];
  /** The simple command that matched. */
  text: string;
}

/** Tries each `forbidCommand` pattern on each simple command under it. An item's `files` do not limit it. */
export function scanCommands(
  guards: Guard[],
  commandsUnder: (guard: Guard) => CommandLine[],
): { findings: CommandFinding[]; unchecked: Unchecked[] } {
  const findings = new Map<Guard, CommandFinding>();
  const unchecked: Unchecked[] = [];
  runBounded(
    guards.flatMap((guard) => patternsOf(guard, "forbidCommand")),
    ({ guard, regex }) => {
      const text = commandsUnder(guard).find(({ text, onlyQuotes }) =>
        onlyQuotes ? text.search(regex) === 0 : text.search(regex) >= 0,
      )?.text;
      if (text !== undefined) findings.set(guard, { id: guard.id, enforce: guard.enforce, text });
    },
    ({ guard, source }) => unchecked.push({ id: guard.id, pattern: source }),
  );
  return { findings: [...findings.values()], unchecked };
}
