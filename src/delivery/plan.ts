import type { Ref } from "../memory/index/coverage.ts";
import type { Item } from "../memory/item.ts";
import { byPriority, type Order, pack } from "./budget.ts";
import { endReply, type Hold, isRetry, type Ledger, type ReplyEnds } from "./ledger.ts";
import { HEADINGS } from "./wording.ts";

/** What a moment calls for, before the ledger has its say. */
export interface Occasion {
  heading: string;
  /** The items that belong to this moment. */
  items: Ref[];
  /** Items that are owed from before, and ride along. */
  backlog: Ref[];
  closing?: string;
  /** True during a reply's tool calls, when the model acts again before it reads the answer. */
  midReply: boolean;
  /** Forbidden matches. Their items are sent whether or not they have been before. */
  objection?: { heading: string; items: Ref[]; holds: boolean };
  /** No later answer will carry what does not fit. */
  isLast?: boolean;
  /** Unless the call is held, nothing is sent, and what is due waits. */
  isMute?: boolean;
  inBytes?: boolean;
  /** Present for an edit that may be held. */
  edit?: Hold & { paths: string[]; replyEnds: ReplyEnds };
}

export interface Source {
  load(ref: Ref): Item | undefined;
  /** An item's key in the ledger. Two worktrees can hold different texts under one path. */
  keyOf(ref: Ref): string;
}

export interface Plan {
  text: string;
  held: boolean;
  ids: string[];
  /** How many items did not fit. */
  left: number;
  ledger: Ledger;
}

/** Decides what to say and whether to hold. Pure: the caller stores the new ledger. */
export function planAnswer(occasion: Occasion, before: Ledger, source: Source): Plan {
  const { edit, objection, midReply } = occasion;
  // A retry shows that the model has read the hold, just as an end of reply would.
  const ledger = !midReply || (edit && isRetry(before, edit, edit.replyEnds)) ? endReply(before) : before;
  const seen = new Set(Object.values(ledger.seen));
  const inFlight = new Set(Object.values(ledger.inFlight));
  const isNew = ({ hash }: Ref): boolean => !seen.has(hash) && !inFlight.has(hash);

  const own = distinct(occasion.items).sort(byPriority);
  const ownNew = own.filter(isNew);
  const due = distinct([...ownNew, ...occasion.backlog.filter(isNew)]).sort(byPriority);
  const unread = own.filter(({ binding, hash }) => binding && !seen.has(hash));
  const heldEdit = unread.length > 0 ? edit : undefined;
  const held = heldEdit !== undefined || objection?.holds === true;

  const heading = ownNew.length > 0 && ownNew.length === due.length ? occasion.heading : HEADINGS.more;
  let order: Order = { heading, due, closing: occasion.closing, isLast: occasion.isLast };
  if (occasion.isMute && !held) order = { heading, due: [] };
  else if (objection) {
    order = { heading: objection.heading, due: distinct([...objection.items.sort(byPriority), ...ownNew]) };
  } else if (heldEdit) {
    order = {
      heading: HEADINGS.held(heldEdit.paths),
      due: ownNew,
      reminders: unread.filter((ref) => !isNew(ref)),
    };
  }
  const { text, sent, left } = pack({ ...order, inBytes: occasion.inBytes }, source.load);

  const added = Object.fromEntries(sent.map(({ ref }) => [source.keyOf(ref), ref.hash]));
  const next: Ledger = {
    ...ledger,
    inFlight: { ...ledger.inFlight, ...added },
    // Global rules need no list: they are always owed.
    waiting: due
      .filter(
        (ref) =>
          !(source.keyOf(ref) in added) && !(ref.kind === "rule" && ref.narrowness === 0 && ledger.briefed),
      )
      .map(({ path }) => path),
    holds: held && edit ? [...ledger.holds, { target: edit.target, change: edit.change }] : ledger.holds,
  };
  return {
    text,
    held,
    ids: sent.map(({ id }) => id),
    left: left.length,
    ledger: midReply ? next : endReply(next),
  };
}

function distinct(refs: Ref[]): Ref[] {
  const first = new Map<string, Ref>();
  for (const ref of refs) if (!first.has(ref.path)) first.set(ref.path, ref);
  return [...first.values()];
}
