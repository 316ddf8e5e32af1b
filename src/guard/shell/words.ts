import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import type { Word as ParsedWord, WordPart } from "unbash";
import { hasWildcard, matchGlob } from "../../memory/scope.ts";

const MOST_FILES = 200;

export interface Word {
  /** Without quotes. An expansion that is not known stays as it was written. */
  value: string;
  isKnown: boolean;
  isGlob: boolean;
}

/** The variables that are known: HOME, PWD, and those that the line itself has set to plain text. */
export type Variables = Map<string, string>;

export function wordOf({ value, parts }: Pick<ParsedWord, "value" | "parts">, variables: Variables): Word {
  const word = { value: parts ? "" : value, isKnown: true, isGlob: false };
  const add = (part: WordPart): void => {
    if (part.type === "DoubleQuoted" || part.type === "LocaleString") part.parts.forEach(add);
    else if ("value" in part) {
      word.value += part.value;
      word.isGlob ||= part.type === "Glob" && part.kind !== "bracket";
    } else {
      const known = variables.get(/^\$\{?(\w+)\}?$/.exec(part.text)?.[1] ?? "");
      word.value += known ?? part.text;
      word.isKnown &&= known !== undefined;
    }
  };
  parts?.forEach(add);
  return word;
}

/** The absolute paths that a word stands for, or none if only running the line would tell. */
export function pathsOf({ value: typed, isKnown, isGlob }: Word, cwd: string | undefined): string[] {
  const value = typed.replace(/^~(?=\/|$)/, homedir);
  if (!isKnown || value === "" || /^~|[\0\n]/.test(value) || (cwd === undefined && !isAbsolute(value)))
    return [];
  if (!isGlob) return [resolve(cwd ?? "", value)];
  let paths = [isAbsolute(value) ? resolve("/") : (cwd ?? "")];
  for (const segment of value.split("/")) {
    paths = paths
      .flatMap((folder) => namesIn(folder, segment).map((name) => join(folder, name)))
      .slice(0, MOST_FILES);
  }
  return paths;
}

function namesIn(folder: string, segment: string): string[] {
  if (!hasWildcard(segment)) return [segment];
  if (!isFolder(folder)) return [];
  return readdirSync(folder).filter(
    (name) => matchGlob(segment, name) && (segment.startsWith(".") || !name.startsWith(".")),
  );
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
