import { lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import { LembraError } from "../../workspace/error.ts";
import { MEMORY_DIR } from "../../workspace/root.ts";
import { LIMITS } from "../item.ts";
import { readMeta } from "./meta.ts";
import type { Memory } from "./schema.ts";

/** The memory folder at one moment. */
export interface Scan {
  folder: string;
  names: string[];
  /** For each name, its change time and size. */
  stamps: Float64Array;
  /** False if something changed so lately that a further change might get the same timestamp. */
  settled: boolean;
  time: number;
}

export const SETTLING_MS = 20;

/** A clock tick is some milliseconds on most file systems, and up to two seconds where times have no fraction. */
export function isSettled(changed: number, now: number): boolean {
  return Math.abs(now - changed) > (changed % 1000 === 0 ? 2000 : SETTLING_MS);
}

function folderStats(root: string): Stats | undefined {
  return statSync(join(root, MEMORY_DIR), { throwIfNoEntry: false });
}

function folderStamp(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs}` : "none";
}

function isItemName(name: string): boolean {
  return /^[^.].*\.md$/is.test(name) && name.toLowerCase() !== "readme.md";
}

/** A folder that has not changed has the names that it had, and listing it again is a fifth of a scan. */
function namesIn(memory: Memory, stamp: string): string[] {
  const sql =
    "SELECT value FROM meta WHERE key = 'names' AND ? = (SELECT value FROM meta WHERE key = 'folder')";
  const known = memory.index.get<{ value: string }>(sql, stamp)?.value;
  if (known) return known.split("/");
  const names = readdirSync(join(memory.root, MEMORY_DIR)).filter(isItemName);
  if (names.length <= LIMITS.items) return names;
  const message = `${MEMORY_DIR} holds ${names.length} items, and the limit is ${LIMITS.items}.`;
  throw new LembraError("limit", message, `Move obsolete ones to ${MEMORY_DIR}/_archive/.`);
}

export function scanMemory(memory: Memory): Scan {
  const time = Date.now();
  const folder = folderStats(memory.root);
  const prefix = join(memory.root, MEMORY_DIR) + sep;
  const names = folder ? namesIn(memory, folderStamp(folder)) : [];
  const stamps = new Float64Array(names.length * 2);
  const options = { throwIfNoEntry: false };
  let settled = !folder || isSettled(folder.ctimeMs, time);
  names.forEach((name, at) => {
    // The change time, unlike the modification time, cannot be put back by `cp -p` or an archive.
    const { ctimeMs = time, size = 0 } = lstatSync(prefix + name, options) ?? {};
    stamps[at * 2] = ctimeMs;
    stamps[at * 2 + 1] = size;
    settled &&= isSettled(ctimeMs, time);
  });
  return { folder: folderStamp(folder), names, stamps, settled, time };
}

/** One `stat`. It sees each change that lembra or git makes, since both replace files rather than rewrite them. */
export function folderIsIndexed(memory: Memory): boolean {
  return readMeta(memory.index, "folder") === folderStamp(folderStats(memory.root));
}

/** Also sees a file that was rewritten in place. */
export function scanIsIndexed(memory: Memory, scan: Scan): boolean {
  if (readMeta(memory.index, "folder") !== scan.folder) return false;
  const stamps = readMeta(memory.index, "stamps") ?? new Uint8Array();
  return Buffer.from(scan.stamps.buffer).equals(stamps);
}

export function forgetScan({ index }: Memory): void {
  index.run("DELETE FROM meta WHERE key IN ('folder', 'names', 'stamps')");
}

export function rememberScan({ index }: Memory, { folder, names, stamps, settled }: Scan): void {
  if (!settled) return;
  const sql = "REPLACE INTO meta VALUES ('folder', ?), ('names', ?), ('stamps', ?)";
  index.run(sql, folder, names.join("/"), new Uint8Array(stamps.buffer));
}
