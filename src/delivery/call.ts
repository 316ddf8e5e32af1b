import type { Step } from "../guard/edit.ts";
import type { Effects } from "../guard/shell/shell.ts";
import { findRoot, placesOf } from "../workspace/root.ts";
import type { Event } from "./event.ts";

/** What an event touches, in one workspace and by paths from its root. */
export interface Call extends Pick<Effects, "commands" | "lembraCalls"> {
  root: string;
  reads: string[];
  writes: { path: string; file: string; steps: Step[] }[];
  removals: string[];
}

const NO_EFFECTS: Effects = { reads: [], edits: [], removals: [], commands: [], lembraCalls: [] };

async function effectsOf(event: Event): Promise<Effects> {
  switch (event.type) {
    case "shell":
      return (await import("../guard/shell/shell.ts")).effectsOf(event.command, event.cwd);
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

/** The workspace is that of the first file written, else read, else the agent's own. Nothing if there is none. */
export async function locateCall(event: Event): Promise<Call | undefined> {
  const { reads, edits, removals, commands, lembraCalls } = await effectsOf(event);
  const written = edits.flatMap((edit) => placesOf(edit.file).map((place) => ({ ...place, ...edit })));
  const read = reads.flatMap(placesOf);
  const isAboutFiles = "files" in event || "edits" in event;
  const root =
    (written[0] ?? read[0])?.root ??
    (isAboutFiles ? undefined : (findRoot(event.cwd) ?? findRoot(event.home)));
  if (root === undefined) return undefined;

  const here = (place: { root: string }): boolean => place.root === root;
  return {
    root,
    reads: read.filter(here).map(({ path }) => path),
    writes: written.filter(here),
    removals: removals
      .flatMap(placesOf)
      .filter(here)
      .map(({ path }) => path),
    commands,
    lembraCalls,
  };
}

export function writtenPaths({ writes }: Call): string[] {
  return writes.map(({ path }) => path);
}
