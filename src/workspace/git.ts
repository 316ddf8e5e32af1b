import { spawnSync } from "node:child_process";

/** Git's output without its last line end, or nothing if git is missing or the command fails. */
export function git(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync("git", args, { cwd, encoding: "utf8", maxBuffer: 2 ** 30 });
  return status === 0 ? stdout.replace(/\r?\n$/, "") : undefined;
}

/** Every file below `root` that git does not ignore, committed or not. Nothing outside a repository. */
export function listFiles(root: string): string[] | undefined {
  return git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    ?.split("\0")
    .filter((path) => path !== "")
    .map((path) => path.normalize("NFC"));
}
