import { resolve } from "node:path";
import type { FileEdit } from "../guard/edit.ts";
import type { Effects } from "../guard/shell/shell.ts";
import { findRoot, type Place, placesOf } from "../workspace/root.ts";
import type { Event } from "./event.ts";

/** What an event touches, in one workspace and by paths from its root. */
export interface Call extends Pick<Effects, "commands" | "lembraCalls"> {
  root: string;
  reads: string[];
  writes: (FileEdit & { path: string })[];
  removals: string[];
}

const NO_EFFECTS: Effects = { reads: [], edits: [], removals: [], commands: [], lembraCalls: [] };

async function effectsOf(event: Event): Promise<Effects> {
  switch (event.type) {
    case "shell":
      return (await import("../guard/shell/shell.ts")).effectsOf(
        event.command,
        resolve(event.cwd, event.folder ?? ""),
      );
    case "read":
      return { ...NO_EFFECTS, reads: event.files };
    case "edit":
      return { ...NO_EFFECTS, edits: event.edits };
    case "edited":
      return { ...NO_EFFECTS, edits: event.files.map((file) => ({ file, steps: [] })) };
    default:
      return NO_EFFECTS;
  }
}

/**
 * An event's part in each workspace that it touches, most often just one. The first is the main one: that of the
 * first file written, else read, else the agent's own. Commands belong to the agent's own.
 */
export async function locateCalls(event: Event): Promise<Call[]> {
  const { reads, edits, removals, commands, lembraCalls } = await effectsOf(event);
  const written = edits.flatMap((edit) => placesOf(edit.file).map((place) => ({ ...place, ...edit })));
  const [read, removed] = [reads.flatMap(placesOf), removals.flatMap(placesOf)];
  const own =
    ("files" in event && event.files.length > 0) || "edits" in event
      ? undefined
      : (findRoot(event.cwd) ?? findRoot(event.home));
  const roots = new Set([...written, ...read, ...removed].map(({ root }) => root).concat(own ?? []));
  return Array.from(roots, (root) => {
    const here = (place: Place): boolean => place.root === root;
    return {
      root,
      reads: read.filter(here).map(({ path }) => path),
      writes: written.filter(here),
      removals: removed.filter(here).map(({ path }) => path),
      commands: root === own ? commands : [],
      lembraCalls: root === own ? lembraCalls : [],
    };
  });
}

export function writtenPaths({ writes }: Call): string[] {
  return writes.map(({ path }) => path);
}
