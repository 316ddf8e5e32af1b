import { loadItemText } from "../memory/file/load.ts";
import type { Memory } from "../memory/index/schema.ts";

/** The files of items that should forbid text, and through some fault may not. */
export function unenforcedFiles({ root, index }: Memory): string[] {
  const faulty = index.all<{ path: string; isRead: number }>(
    `SELECT DISTINCT path, n IS NOT NULL isRead FROM faults LEFT JOIN items USING (path)
     WHERE serious AND (n IS NULL OR (forbidsText AND NOT ended AND status != 'proposed')) ORDER BY path`,
  );
  return faulty.filter(({ path, isRead }) => isRead || mayForbid(root, path)).map(({ path }) => path);
}

function mayForbid(root: string, path: string): boolean {
  try {
    return /^\W*forbid\W*:/im.test(loadItemText(root, path));
  } catch {
    return true;
  }
}
