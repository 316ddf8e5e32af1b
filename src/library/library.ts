import { resolve } from "node:path";
import { search } from "../operations/browse.ts";
import { check } from "../operations/check.ts";
import { forFiles } from "../operations/explain.ts";
import { record } from "../operations/record.ts";
import { requireWorkspace } from "../workspace/config.ts";
import type * as Public from "./types.ts";

export const openWorkspace: typeof Public.openWorkspace = (folder = ".") => {
  const root = requireWorkspace(resolve(folder));
  // With no environment, a program does the same wherever it is started.
  const caller = { cwd: root, env: {} };
  return {
    root,
    record: (item) => record(item, caller),
    search: (text, options) => search({ ...options, text }, caller),
    forFiles: (paths) => forFiles({ paths }, caller),
    check: (options = {}) => check(options, caller),
  };
};
