import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser for the tests and the benchmark: CHROMIUM, or one on PATH. */
export function findChromium(): string {
  const { CHROMIUM, PATH = "" } = process.env;
  const found =
    CHROMIUM ??
    PATH.split(delimiter)
      .flatMap((folder) => NAMES.map((name) => join(folder, name)))
      .find(existsSync);
  if (found) return found;
  throw new Error("There is no Chromium on PATH. Install it, or set CHROMIUM to its path.");
}
