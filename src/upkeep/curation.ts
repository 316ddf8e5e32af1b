// What a person who tends the memory should look at.

import { openingFit } from "../delivery/opening.ts";
import { selectItems } from "../memory/index/queries.ts";
import { endedStatus, type Item, linksTo } from "../memory/item.ts";
import { similarPairs } from "../memory/search/similar.ts";
import type { Database } from "../workspace/database.ts";
import { MEMORY_DIR } from "../workspace/root.ts";
import { plural } from "../workspace/text.ts";
import type { Finding } from "./finding.ts";

const CONCERN_DAYS = 30;
const DAY = 24 * 60 * 60 * 1000;

function note(check: string, { id, path }: Item, message: string, hint: string): Finding {
  return { check, level: "note", id, file: path, message, hint };
}

export function replacedButLive(index: Database): Finding[] {
  return selectItems(index, "live AND replacedBy IS NOT NULL ORDER BY path").map((item) => {
    const status = endedStatus(item.kind);
    const message = `It is marked ${item.status}, but ${item.replacedBy} replaces it, so it is not delivered.`;
    const hint = `\`lembra doctor --fix\` marks it ${status}; \`lembra edit ${item.id} --reactivate\` brings it back.`;
    return {
      ...note("replaced", item, message, hint),
      repair: { summary: `It is now ${status}.`, revise: () => ({ status }) },
    };
  });
}

export function nearDuplicates(items: Item[]): Finding[] {
  return similarPairs(items)
    .filter(([a, b]) => a.id !== b.id && !linksTo(a, b) && !linksTo(b, a))
    .map(([item, other]) =>
      note(
        "near-duplicate",
        item,
        `"${item.title}" is much like ${other.id}, "${other.title}".`,
        `Keep one with \`lembra link ${item.id} replaces ${other.id}\`, or both with \`lembra link ${item.id} related ${other.id}\`.`,
      ),
    );
}

export function startOverflow(index: Database): Finding[] {
  const { fitting, overflowing } = openingFit(index);
  if (overflowing === 0) return [];
  return [
    {
      check: "overflow",
      level: "note",
      file: MEMORY_DIR,
      message: `The global rules overflow the session start: ${overflowing} of ${fitting + overflowing} do not fit, and come later.`,
      hint: "Give some a scope with `lembra edit <id> --file <path>`, or shorten them.",
    },
  ];
}

export function leftWaiting(items: Item[], now: number): Finding[] {
  return items.flatMap((item) => {
    const { id, status, title } = item;
    const days = Math.floor((now - Date.parse(item.created ?? "")) / DAY);
    const age = days > 0 ? ` for ${plural(days, "day")}` : "";
    if (status === "proposed") {
      return note(
        "waiting",
        item,
        `The proposal "${title}" has waited${age || " so far"} for a person.`,
        `Run \`lembra confirm ${id}\` or \`lembra retire ${id}\`.`,
      );
    }
    if (status !== "open" || !(days >= CONCERN_DAYS)) return [];
    return note(
      "waiting",
      item,
      `The concern "${title}" has been open${age}.`,
      `Take it up with \`/lembra:resolve ${id}\`.`,
    );
  });
}
