import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Database } from "../../workspace/database.ts";
import type { Fault } from "../../workspace/error.ts";
import { fingerprint } from "../../workspace/text.ts";
import { type IndexedItem, selectItems } from "./queries.ts";
import type { Memory } from "./schema.ts";

export function importedItems(index: Database): IndexedItem[] {
  return selectItems(index, "n IN (SELECT n FROM sources) ORDER BY path");
}

/** The global rules, proposed ones too, that stand word for word in a source file. */
export function rulesAsImported(
  index: Database,
): { path: string; hash: string; file: string; via: string | null }[] {
  const sql = `SELECT json_group_array(json_object('path', path, 'hash', hash, 'file', file, 'via', via)) list
    FROM sources CROSS JOIN items USING (n) WHERE asImported AND kind = 'rule' AND narrowness = 0 AND NOT ended`;
  return JSON.parse(index.get<{ list: string }>(sql)?.list ?? "[]");
}

/** Changes when a source file, its folder, or what an item remembers of it does. Nothing if nothing was imported. */
function signatureOf({ root, index }: Memory): string | undefined {
  const row = index.get<{ files: string; states: string | null }>(
    `SELECT (SELECT json_group_array(file) FROM (SELECT file FROM sources UNION SELECT via FROM sources WHERE via NOT NULL)) files,
       group_concat(state) states FROM sources`,
  );
  if (!row?.states) return undefined;
  const files: string[] = JSON.parse(row.files);
  // The root changes too often to be worth watching.
  const folders = new Set(files.map(dirname).filter((folder) => folder !== "."));
  const stamps = [...files, ...folders].map((path) => {
    try {
      return lstatSync(join(root, path)).ctimeMs;
    } catch {
      return 0;
    }
  });
  return fingerprint(row.states + stamps);
}

export function movedFault(file: string): Fault {
  return { file, message: "It has changed since the last import.", hint: "Run `lembra import`." };
}

/** The source files that have moved on. Finding out means parsing them all, so the answer is kept until one changes. */
export async function movedSources(
  memory: Memory,
  find: (memory: Memory) => string[] | Promise<string[]>,
): Promise<string[]> {
  const signature = signatureOf(memory);
  if (signature === undefined) return [];
  const stored = memory.index.get<{ value: string }>("SELECT value FROM meta WHERE key = 'moved'");
  const [checked, files]: [string?, string[]?] = JSON.parse(stored?.value ?? "[]");
  if (checked === signature && files) return files;
  const found = await find(memory);
  memory.index.write(() =>
    memory.index.run("REPLACE INTO meta VALUES ('moved', ?)", JSON.stringify([signature, found])),
  );
  return found;
}
