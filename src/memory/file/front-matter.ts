import { type Document, parse, parseDocument } from "yaml";
import { LembraError } from "../../workspace/error.ts";
import { isRecord } from "../../workspace/read.ts";
import type { Fields } from "../item.ts";
import type { Sections } from "./sections.ts";

/** The keys that lembra reads, in the order that it writes them. */
export const FIELD_NAMES: (keyof Fields)[] = [
  "id",
  "kind",
  "status",
  "files",
  "except",
  "forbid",
  "forbidCommand",
  "ignoreCase",
  "enforce",
  "confidence",
  "origin",
  "author",
  "created",
  "links",
];

/** Ignores letter case and separators, so that `Files` or `forbid-command` is not taken for a user's own key. */
export function looseKey(key: unknown): string {
  return String(key).toLowerCase().replace(/[-_ ]/g, "");
}

const FIELD_BY_KEY = new Map(FIELD_NAMES.map((name) => [looseKey(name), name]));

/** Every scalar stays the text that was typed: an id such as 0012 or 1e5 is no number. */
export function parseFrontMatter({ frontMatter, offset }: Sections): Document {
  const document = parseDocument(frontMatter, { schema: "failsafe", prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    const line = offset + frontMatter.slice(0, error.pos[0]).split("\n").length;
    throw notYaml(`line ${line}: ${error.message}`);
  }
  return document;
}

function notYaml(cause: string): LembraError {
  return new LembraError(
    "unreadable",
    `Its front matter is not valid YAML (${cause}).`,
    "Put globs and patterns in single quotes, as in files: ['*.md'], and indent with spaces.",
  );
}

export interface FrontMatter {
  known: Partial<Record<keyof Fields, unknown>>;
  unknown: Record<string, unknown>;
}

export function readFrontMatter(sections: Sections): FrontMatter {
  const document = parseFrontMatter(sections);
  let values: unknown;
  try {
    values = document.toJS() ?? {};
  } catch (error) {
    throw notYaml((error as Error).message);
  }
  if (!isRecord(values)) throw notYaml("it is not a list of `key: value` lines");

  const known: FrontMatter["known"] = {};
  const otherKeys: string[] = [];
  for (const [key, value] of Object.entries(values)) {
    const name = FIELD_BY_KEY.get(looseKey(key));
    if (name === undefined) otherKeys.push(key);
    else if (name in known) throw notYaml(`it has \`${name}\` twice`);
    else known[name] = value;
  }
  // The user's own keys are read again, the usual way, to keep their numbers and booleans.
  const typed = otherKeys.length > 0 ? parse(sections.frontMatter, { logLevel: "silent" }) : {};
  return { known, unknown: Object.fromEntries(otherKeys.map((key) => [key, typed?.[key] ?? null])) };
}
