import { globalRules, refsOf, scopedItems } from "../memory/index/coverage.ts";
import { overviewOf } from "../memory/index/overview.ts";
import type { Database } from "../workspace/database.ts";
import { fingerprint } from "../workspace/text.ts";
import type { Event } from "./event.ts";
import type { Ledger, ReplyEnds } from "./ledger.ts";
import type { Occasion } from "./plan.ts";
import type { Recall } from "./prompt.ts";
import { HEADINGS, overviewText, RULE_NUDGE } from "./wording.ts";

/** What is known about an event before the ledger is opened. */
export interface Setting {
  index: Database;
  /** The event's files, from the root. */
  paths: string[];
  recalled?: Recall;
  brokenFiles: string[];
  mayHold: boolean;
}

/** Which items each moment calls for. */
export function occasionOf(event: Event, setting: Setting, ledger: Ledger, replyEnds: ReplyEnds): Occasion {
  const { index, paths, recalled } = setting;
  // Once an agent has had the global rules, it is owed each new or changed one.
  const backlog = (): Occasion["backlog"] => [
    ...refsOf(index, ledger.waiting),
    ...(ledger.briefed ? globalRules(index) : []),
  ];

  switch (event.type) {
    case "start":
    case "subagent-start": {
      const opensSession = event.agent === "" && !ledger.briefed;
      const closing = opensSession ? overviewText(overviewOf(index), setting.brokenFiles) : undefined;
      const waiting = refsOf(index, ledger.waiting);
      return {
        heading: HEADINGS.start,
        items: globalRules(index),
        backlog: waiting,
        closing,
        midReply: false,
      };
    }
    case "prompt": {
      const closing = recalled?.statesRule ? RULE_NUDGE : undefined;
      return {
        heading: HEADINGS.subject,
        items: recalled?.refs ?? [],
        backlog: backlog(),
        closing,
        midReply: false,
      };
    }
    case "delegate": {
      // The subagent gets the global rules when it starts.
      const items = (recalled?.refs ?? []).filter(
        ({ kind, narrowness }) => kind !== "rule" || narrowness > 0,
      );
      return { heading: HEADINGS.subject, items, backlog: [], midReply: false };
    }
    case "read":
    case "edit": {
      const items = [...scopedItems(index, paths), ...globalRules(index, paths)];
      const covering = { items, backlog: backlog(), midReply: true };
      if (event.type === "read") return { ...covering, heading: HEADINGS.file(paths) };
      const edit = { paths, replyEnds, target: event.files.join("\n"), change: fingerprint(event.change) };
      return { ...covering, heading: HEADINGS.noted(paths), edit: setting.mayHold ? edit : undefined };
    }
    case "edited":
    case "reply-end":
      return { heading: HEADINGS.more, items: [], backlog: backlog(), midReply: event.type === "edited" };
  }
}
