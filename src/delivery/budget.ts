import type { Ref } from "../memory/index/coverage.ts";
import type { Item } from "../memory/item.ts";
import { compareText, shorten } from "../workspace/text.ts";
import { ANSWER_LIMIT } from "./event.ts";
import { entryOf, reminderOf, restPointer, waitingLine } from "./wording.ts";

/** The why of a decision or concern is cut to this. A rule's is cut only if no answer could hold it. */
const LONGEST_WHY = 600;
const LONGEST_WAITING_LINE = waitingLine(1_000_000).length + 1;

export interface Order {
  heading: string;
  /** In the order to send them. */
  due: Ref[];
  /** Items to name without their text, as far as room is left. */
  reminders?: Ref[];
  closing?: string;
}

export interface Packed {
  text: string;
  sent: { ref: Ref; id: string }[];
  left: Ref[];
}

/** Rules first, then what else holds an edit, and within each the narrowest scope. */
export function byPriority(a: Ref, b: Ref): number {
  const tier = ({ kind, binding }: Ref): number =>
    kind === "rule" ? 0 : binding ? 1 : kind === "decision" ? 2 : 3;
  return tier(a) - tier(b) || b.narrowness - a.narrowness || compareText(a.path, b.path);
}

/** Fills one answer with whole items, in order, and counts the rest. Text is loaded only for items that may fit. */
export function pack(
  { heading, due, reminders = [], closing }: Order,
  load: (ref: Ref) => Item | undefined,
): Packed {
  const lines: string[] = [];
  const sent: Packed["sent"] = [];
  let room = ANSWER_LIMIT - 1 - heading.length - LONGEST_WAITING_LINE - (closing ? closing.length + 2 : 0);
  const add = (line: string): boolean => {
    if (line.length >= room) return false;
    lines.push(line);
    room -= line.length + 1;
    return true;
  };

  let next = 0;
  for (const ref of due) {
    const item = load(ref);
    if (item) {
      const entry = usualEntry(item);
      // Beside a closing text a long rule waits for an answer of its own, where it may fit whole.
      const isAlone = lines.length === 0 && !closing;
      if (!add(entry) && !(isAlone && add(cut(entry, item, room - 1)))) break;
      sent.push({ ref, id: item.id });
    }
    next++;
  }
  for (const ref of reminders) {
    const item = load(ref);
    if (item && !add(reminderOf(item))) break;
  }
  const left = due.slice(next);
  if (left.length > 0) lines.push(waitingLine(left.length));
  const list = lines.length > 0 ? [heading, ...lines].join("\n") : "";
  return { text: [list, closing].filter(Boolean).join("\n\n"), sent, left };
}

function usualEntry(item: Item): string {
  if (item.kind === "rule" || item.why.length <= LONGEST_WHY) return entryOf(item);
  return entryOf(item, shorten(item.why, LONGEST_WHY)) + restPointer(item);
}

function cut(entry: string, item: Item, length: number): string {
  const pointer = restPointer(item);
  return shorten(entry, length - pointer.length) + pointer;
}
