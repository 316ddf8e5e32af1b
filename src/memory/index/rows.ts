import type { Database } from "../../workspace/database.ts";
import { toFault } from "../../workspace/error.ts";
import { fingerprint } from "../../workspace/text.ts";
import { loadItemText } from "../file/load.ts";
import { type ItemFault, parseItem } from "../file/parse.ts";
import { type Item, isBinding, isLive } from "../item.ts";
import { anchorOf, globsOf, narrownessOf } from "../scope.ts";
import { searchTextOf } from "../search/terms.ts";
import type { Memory } from "./schema.ts";

/** Replaces all that the index holds about one file with what the file says now. Needs the write lock. */
export function indexFile({ root, index }: Memory, path: string, stamp: string): void {
  removeRows(index, path);
  let item: Item | undefined;
  let faults: ItemFault[];
  try {
    ({ item, faults } = parseItem(path, loadItemText(root, path)));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
    faults = [{ ...toFault(path, error), serious: true }];
  }
  index.run("INSERT INTO files VALUES (?, ?)", path, stamp);
  for (const { message, hint, serious } of faults) {
    index.run("INSERT INTO faults VALUES (?, ?, ?, ?)", path, message, hint, Number(serious));
  }
  if (item) insertItem(index, item);
}

function removeRows(index: Database, path: string): void {
  if (!index.get("DELETE FROM files WHERE path = ? RETURNING 1", path)) return;
  index.run("DELETE FROM faults WHERE path = ?", path);
  const old = index.get<{ n: number }>("DELETE FROM items WHERE path = ? RETURNING n", path);
  if (!old) return;
  for (const table of ["texts", "scopes", "links"]) index.run(`DELETE FROM ${table} WHERE n = ?`, old.n);
  index.run("DELETE FROM search WHERE rowid = ?", old.n);
}

function insertItem(index: Database, item: Item): void {
  const scopes = item.files.flatMap((entry) =>
    globsOf(entry).map((glob) => ({ entry, glob, narrowness: narrownessOf(glob) })),
  );
  const { title, body, words } = searchTextOf(item);
  const n = index.run(
    `INSERT INTO items (path, id, kind, status, live, binding, narrowness, exceptions, created, hash, words)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    item.path,
    item.id,
    item.kind,
    item.status,
    Number(isLive(item)),
    Number(isBinding(item)),
    scopes.reduce((most, scope) => Math.max(most, scope.narrowness), 0),
    item.except.length > 0 ? JSON.stringify(item.except.flatMap(globsOf)) : null,
    /^\d{4}-\d\d-\d\d$/.exec(item.created ?? "")?.[0] ?? "",
    // What an agent is shown: when any of it changes, the item is sent again.
    fingerprint(JSON.stringify([item.id, item.kind, item.title, item.why, item.files, item.except])),
    words,
  );
  index.run("INSERT INTO texts VALUES (?, ?, ?)", n, item.title, JSON.stringify(item));
  index.run("INSERT INTO search (rowid, title, body) VALUES (?, ?, ?)", n, title, body);
  for (const { entry, glob, narrowness } of scopes) {
    const values = [anchorOf(glob), n, glob, sieveOf(glob), entry, narrowness];
    index.run("INSERT OR IGNORE INTO scopes VALUES (?, ?, ?, ?, ?, ?)", ...values);
  }
  for (const [relation, targets] of Object.entries(item.links)) {
    for (const target of targets) index.run("INSERT INTO links VALUES (?, ?, ?)", n, relation, target);
  }
}

/** The longest plain text in a glob. Each path that it matches holds this, which lets SQL skip most globs. */
function sieveOf(glob: string): string {
  return glob.split(/[*?/]/).reduce((longest, part) => (part.length >= longest.length ? part : longest));
}
