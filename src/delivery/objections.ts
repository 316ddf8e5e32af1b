import type { Finding } from "../guard/added.ts";
import { TIME_BOUND_MS } from "../guard/bounded.ts";
import { scanCommands } from "../guard/commands.ts";
import { applySteps } from "../guard/edit.ts";
import type { Guard, Unchecked } from "../guard/patterns.ts";
import { type Report, scan } from "../guard/scan.ts";
import { readContent } from "../guard/text.ts";
import { guardsOfCommands, guardsOfFiles } from "../memory/index/guards.ts";
import type { Database } from "../workspace/database.ts";
import type { Fault } from "../workspace/error.ts";
import { isWithin, pathInside, realPath } from "../workspace/root.ts";
import { fingerprint } from "../workspace/text.ts";
import type { Seat } from "../workspace/tree.ts";
import type { Call } from "./call.ts";

/** A forbidden match that an agent is about to add, or has added. */
export interface Objection {
  id: string;
  /** The file of the item that forbids it. */
  item: string;
  blocks: boolean;
  /** Absent for a command. */
  file?: string;
  line?: number;
  text: string;
  /** The same for the same match in a later attempt. */
  key: string;
}

export interface Verdict {
  objections: Objection[];
  /** What could not be checked. */
  faults: Fault[];
}

/** Tries the patterns on a tool call before it runs. */
export function judgeCall(
  index: Database,
  seat: Seat,
  { root, writes, commands }: Call,
  cwd: string,
): Verdict {
  if (writes.length + commands.length === 0) return { objections: [], faults: [] };
  const visible = new Map(writes.filter(({ steps }) => steps.length > 0).map((write) => [write.path, write]));
  const paths = [...visible.keys()];
  const fileGuards = paths.length > 0 ? guardsOfFiles(index, seat, paths) : [];
  const report = scan(
    fileGuards,
    paths,
    (covered) =>
      covered
        .flatMap((path) => visible.get(path) ?? [])
        .map(({ file, source, steps }) => {
          const texts = applySteps(readContent(realPath(source ?? file)), steps);
          return source === undefined ? texts : { ...texts, before: readContent(realPath(file)) };
        }),
    seat.tree,
  );
  const { objections, faults } = verdictOf(fileGuards, report);

  const commandGuards = commands.length > 0 ? guardsOfCommands(index) : [];
  // A squad's commands are forbidden while it is open, and in its folder.
  const byFolder = ({ squad }: Guard): boolean => squad !== undefined && !isWithin(squad, seat.open ?? "");
  const folders = commandGuards.some(byFolder)
    ? commands.map((command) => pathInside(root, realPath(command.cwd ?? cwd)) ?? "")
    : [];
  const { findings, unchecked } = scanCommands(commandGuards, (guard) =>
    byFolder(guard) ? commands.filter((_, at) => isWithin(guard.squad ?? "", folders[at] ?? "")) : commands,
  );
  for (const { id, enforce, text } of findings) {
    objections.push({
      id,
      item: fileOf(commandGuards, id),
      blocks: enforce === "block",
      text,
      key: fingerprint(id + text),
    });
  }
  return { objections, faults: [...faults, ...unchecked.map((one) => uncheckedFault(commandGuards, one))] };
}

export function verdictOf(guards: Guard[], { findings, unchecked, skipped }: Report): Verdict {
  const objectionOf = ({ id, file, line, text, matched, enforce }: Finding): Objection => ({
    id,
    item: fileOf(guards, id),
    blocks: enforce === "block",
    file,
    line,
    text,
    key: fingerprint([id, file, matched].join("\n")),
  });
  const unread = skipped
    .filter(({ reason }) => reason !== "binary")
    .map(({ file, reason }) => ({
      file,
      message: `It was not checked for forbidden text, being ${reason === "large" ? "too large" : reason}.`,
      hint: "If it is generated, add it to the rule's `except`.",
    }));
  return {
    objections: findings.map(objectionOf),
    faults: [...unchecked.map((one) => uncheckedFault(guards, one)), ...unread],
  };
}

function fileOf(guards: Guard[], id: string): string {
  return guards.find((guard) => guard.id === id)?.path ?? id;
}

function uncheckedFault(guards: Guard[], { id, pattern, file = "a command" }: Unchecked): Fault {
  return {
    file: fileOf(guards, id),
    message: `The pattern ${pattern} ran over ${TIME_BOUND_MS} ms, so ${file} was not checked against it.`,
    hint: "Rewrite it without a repeat inside a repeat.",
  };
}
