import {
  coveringItems,
  itemsWithin,
  type Ref,
  refsOf,
  scopedItems,
  standingRules,
} from "../memory/index/coverage.ts";
import { overviewOf } from "../memory/index/overview.ts";
import type { Database } from "../workspace/database.ts";
import { fingerprint } from "../workspace/text.ts";
import type { Seat } from "../workspace/tree.ts";
import { type Call, writtenPaths } from "./call.ts";
import type { Event } from "./event.ts";
import type { Ledger, ReplyEnds } from "./ledger.ts";
import type { Objection } from "./objections.ts";
import type { Occasion } from "./plan.ts";
import type { Recall } from "./prompt.ts";
import { type Amiss, HEADINGS, objectionHeading, overviewText, RULE_NUDGE, USE_NPX } from "./wording.ts";

/** What is known about an event before the ledger is opened. */
export interface Setting {
  index: Database;
  call: Call;
  seat: Seat;
  /** At a start: the open squad's briefing, or the teams' statuses. */
  squads?: string;
  recalled?: Recall;
  objections: Objection[];
  /** For the user, unless the call is held anyway. */
  question?: string;
  /** Files that make the memory less than it should be. */
  amiss: Amiss;
  mayHold: boolean;
  needsNpx?: boolean;
}

export function openingOccasion({
  index,
  seat,
  squads,
  amiss,
  needsNpx,
}: Pick<Setting, "index" | "seat" | "squads" | "amiss" | "needsNpx">): Occasion {
  const closing = [squads, overviewText(overviewOf(index), amiss), needsNpx && USE_NPX]
    .filter(Boolean)
    .join("\n\n");
  return {
    heading: HEADINGS.start,
    items: standingRules(index, seat),
    backlog: [],
    closing,
    midReply: false,
  };
}

export function occasionOf(event: Event, setting: Setting, ledger: Ledger, replyEnds: ReplyEnds): Occasion {
  const occasion = {
    ...momentsOwn(event, setting, ledger, replyEnds),
    isMute: event.isMute,
    inBytes: event.countsBytes,
  };
  if (!ledger.owesOpening || event.type === "delegate") return occasion;
  return {
    ...occasion,
    closing: [openingOccasion(setting).closing, occasion.closing].filter(Boolean).join("\n\n"),
  };
}

/** Which items each moment calls for. */
function momentsOwn(event: Event, setting: Setting, ledger: Ledger, replyEnds: ReplyEnds): Occasion {
  const { index, seat, recalled } = setting;
  // Once an agent has had the standing rules, it is owed each new or changed one, and those of a squad that opens.
  const backlog = [...refsOf(index, ledger.waiting), ...(ledger.briefed ? standingRules(index, seat) : [])];
  const plain: Occasion = { heading: HEADINGS.more, items: [], backlog, midReply: false };

  switch (event.type) {
    case "start":
    case "subagent-start":
      if (event.agent === "" && !ledger.briefed) return { ...openingOccasion(setting), backlog };
      return {
        ...plain,
        heading: HEADINGS.start,
        items: standingRules(index, seat),
        closing: ledger.briefed ? undefined : setting.squads,
      };
    case "prompt": {
      const closing = recalled?.statesRule ? RULE_NUDGE : undefined;
      return { ...plain, heading: HEADINGS.subject, items: recalled?.refs ?? [], closing };
    }
    case "delegate": {
      if (event.takesOver)
        return {
          ...plain,
          heading: HEADINGS.start,
          items: [...standingRules(index, seat), ...(recalled?.refs ?? [])],
          closing: setting.squads,
          isLast: true,
        };
      // The subagent gets the standing rules when it starts.
      const standing = new Set(standingRules(index, seat).map(({ path }) => path));
      const items = recalled?.refs.filter(({ path }) => !standing.has(path)) ?? [];
      return { ...plain, heading: HEADINGS.subject, items, isLast: true };
    }
    case "read":
      return toolOccasion(setting, backlog, "", replyEnds);
    case "edit":
      return toolOccasion(setting, backlog, event.change, replyEnds);
    case "shell":
      return toolOccasion(setting, backlog, event.command, replyEnds);
    case "edited":
      return {
        ...plain,
        heading: HEADINGS.noted(writtenPaths(setting.call)),
        items: scopedItems(index, writtenPaths(setting.call)),
        midReply: true,
      };
    case "forget":
    case "reply-end":
    case "stop":
      return plain;
  }
}

function toolOccasion(setting: Setting, backlog: Ref[], change: string, replyEnds: ReplyEnds): Occasion {
  const { index, seat, call, objections, mayHold } = setting;
  const covering = (paths: string[]): Ref[] => (paths.length > 0 ? coveringItems(index, seat, paths) : []);
  const holds = mayHold || objections.some(({ blocks }) => blocks);
  const objection =
    objections.length > 0
      ? {
          heading: objectionHeading(objections, holds),
          items: refsOf(
            index,
            objections.map(({ item }) => item),
          ),
          holds,
        }
      : undefined;

  // Where the user is asked, that is stop enough.
  const removals = setting.question ? [] : call.removals;
  const paths = [...new Set([...writtenPaths(call), ...removals])];
  if (paths.length === 0) {
    return {
      heading: HEADINGS.file(call.reads),
      items: covering(call.reads),
      backlog,
      objection,
      midReply: true,
    };
  }
  const target = [...call.writes.map(({ file }) => file), ...removals].join("\n");
  return {
    heading: HEADINGS.noted(paths),
    items: [...covering(paths), ...itemsWithin(index, removals)],
    // What a command only reads never holds it.
    backlog: [...covering(call.reads), ...backlog],
    objection,
    midReply: true,
    edit: mayHold ? { paths, replyEnds, target, change: fingerprint(change) } : undefined,
  };
}
