// The input that recording and editing share.
import * as z from "zod";
import { runBounded } from "../guard/bounded.ts";
import { tidyTitle, tidyWhy } from "../memory/file/sections.ts";
import { CONFIDENCES, type Item } from "../memory/item.ts";
import { compilePattern } from "../memory/pattern.ts";
import { matcherOf } from "../memory/scope.ts";
import { scopeEntry } from "../memory/scope-argument.ts";
import { LembraError } from "../workspace/error.ts";
import { listFiles } from "../workspace/git.ts";
import { oneOf } from "./operation.ts";

export const title = z.string().transform(tidyTitle).pipe(z.string().min(1, "Say it in one short sentence."));

const patterns = z.array(z.string().regex(/\S/, "An empty pattern would match everything.")).optional();

export const itemInput = {
  why: z.string().transform(tidyWhy).optional(),
  /** Paths and globs from the caller's working directory. */
  files: z.array(z.string()).optional(),
  except: z.array(z.string()).optional(),
  global: z.boolean().optional(),
  forbid: patterns,
  forbidCommand: patterns,
  ignoreCase: z.boolean().optional(),
  warn: z.boolean().optional(),
  confidence: oneOf(CONFIDENCES).optional(),
};

export function scopeOf(root: string, cwd: string, typed: string[] | undefined): string[] | undefined {
  return typed && [...new Set(typed.map((entry) => scopeEntry(root, cwd, entry)))];
}

export function validatePatterns(kind: string, input: { forbid?: string[]; forbidCommand?: string[] }): void {
  const all = [...(input.forbid ?? []), ...(input.forbidCommand ?? [])];
  if (kind === "concern" && all.length > 0) {
    throw new LembraError("usage", "A concern cannot forbid anything.", "Record it with `lembra rule`.");
  }
  runBounded(all, refuseCatchAll, () => {});
}

/** `a*` or `foo|` matches between any two characters, and would refuse every edit. */
function refuseCatchAll(pattern: string): void {
  const regex = compilePattern(pattern, false);
  regex.lastIndex = 1;
  const match = regex.exec("\u0001\u0001");
  if (match?.index !== 1 || match[0] !== "") return;
  const hint = "Use + in place of *, and leave no side of a | empty.";
  throw new LembraError(
    "invalid",
    `The pattern ${pattern} matches empty text, and so matches everywhere.`,
    hint,
  );
}

/** The entries of an item's scope that match no file today, which is most often a slip. */
export function unmatchedEntries(root: string, { files }: Item): string[] {
  const paths = files.length > 0 ? listFiles(root) : undefined;
  return paths ? files.filter((entry) => !paths.some(matcherOf([entry]))) : [];
}
