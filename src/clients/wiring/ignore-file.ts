import { posix } from "node:path";
import { inFile } from "../../workspace/error.ts";
import { git } from "../../workspace/git.ts";
import { fileInside } from "../../workspace/inside.ts";
import { lineEndOf, readTextIfPresent, withoutBom } from "../../workspace/read.ts";
import type { FileChange } from "../../workspace/write.ts";

function ignoreFileOf(root: string, target: string): { path: string; text: string; lines: string } {
  const path = posix.join(posix.dirname(target), ".gitignore");
  const text = inFile(path, () => readTextIfPresent(fileInside(root, path))) ?? "";
  const lines = `# Added by lembra: this file belongs to one clone.\n/${posix.basename(target)}\n`;
  return { path, text, lines: lines.replaceAll("\n", lineEndOf(text)) };
}

/** Has git ignore a file in every clone. A person's own ignore lists do not count, since teammates lack them. */
export function addIgnore(root: string, target: string): FileChange[] {
  const { path, text, lines } = ignoreFileOf(root, target);
  const match = git(root, "check-ignore", "--verbose", "--no-index", target) ?? "";
  if (text.includes(lines) || /^(?:[^/:][^:]*\/)?\.gitignore:\d+:[^!]/.test(match)) return [];
  const body = withoutBom(text);
  // At the top, where it needs no change to a last line that lacks its line end.
  return [{ path, text: text.slice(0, text.length - body.length) + lines + body }];
}

export function removeIgnore(root: string, target: string): FileChange[] {
  const { path, text, lines } = ignoreFileOf(root, target);
  return text.includes(lines) ? [{ path, text: text.replace(lines, "") || null }] : [];
}
