import type { Ref } from "../memory/index/coverage.ts";
import type { Item } from "../memory/item.ts";
import { compareText, shorten } from "../workspace/text.ts";
import { ANSWER_LIMIT } from "./event.ts";
import { entryOf, reminderOf, restPointer, waitingLine } from "./wording.ts";

/** The why of a decision or concern is cut to this. A rule's is cut only if no answer could hold it. */
const LONGEST_WHY = 600;
const LONGEST_WAITING_LINE = waitingLine(1_000_000, true).length + 1;

export interface Order {
  heading: string;
  /** In the order to send them. */
  due: Ref[];
  /** Items to name without their text, as far as room is left. */
  reminders?: Ref[];
  closing?: string;
  /** No later answer will carry what does not fit. */
  isLast?: boolean;
  inBytes?: boolean;
}

export interface Packed {
  text: string;
  sent: { ref: Ref; id: string }[];
  left: Ref[];
}

function tierOf({ kind, binding }: Ref): number {
  if (kind === "rule") return 0;
  if (binding) return 1;
  return kind === "decision" ? 2 : 3;
}

/** Rules first, then what else holds an edit, and within each the narrowest scope. */
export function byPriority(a: Ref, b: Ref): number {
  return tierOf(a) - tierOf(b) || b.narrowness - a.narrowness || compareText(a.path, b.path);
}

/** Fills one answer with whole items, in order, and counts the rest. Text is loaded only for items that may fit. */
export function pack(
  { heading, due, reminders = [], closing, isLast = false, inBytes }: Order,
  load: (ref: Ref) => Item | undefined,
): Packed {
  const lines: string[] = [];
  const sent: Packed["sent"] = [];
  const sizeOf = (text: string): number => (inBytes ? Buffer.byteLength(text) : text.length);
  let room = ANSWER_LIMIT - 1 - sizeOf(heading) - LONGEST_WAITING_LINE - (closing ? sizeOf(closing) + 2 : 0);
  const add = (line: string): boolean => {
    if (sizeOf(line) >= room) return false;
    lines.push(line);
    room -= sizeOf(line) + 1;
    return true;
  };

  const left: Ref[] = [];
  let isFull = false;
  for (const ref of due) {
    const item = isFull ? undefined : load(ref);
    if (isFull) left.push(ref);
    if (!item) continue;
    const entry = usualEntry(item);
    const isFirst = lines.length === 0;
    if (add(entry) || (isFirst && !closing && add(cut(entry, item, room - 1, sizeOf))))
      sent.push({ ref, id: item.id });
    else {
      left.push(ref);
      // Beside a closing text a very long rule waits for an answer of its own, and lets shorter ones go first.
      isFull = !isFirst;
    }
  }
  for (const ref of reminders) {
    const item = load(ref);
    if (item && !add(reminderOf(item))) break;
  }
  if (left.length > 0) lines.push(waitingLine(left.length, isLast));
  const list = lines.length > 0 ? [heading, ...lines].join("\n") : "";
  return { text: [list, closing].filter(Boolean).join("\n\n"), sent, left };
}

function usualEntry(item: Item): string {
  if (item.kind === "rule" || item.why.length <= LONGEST_WHY) return entryOf(item);
  return entryOf(item, shorten(item.why, LONGEST_WHY)) + restPointer(item);
}

function cut(entry: string, item: Item, room: number, sizeOf: (text: string) => number): string {
  const pointer = restPointer(item);
  let text = shorten(entry, room - pointer.length);
  // No unit of text takes more than three bytes.
  while (text.length > 1 && sizeOf(text + pointer) > room)
    text = shorten(text, text.length - Math.ceil((sizeOf(text + pointer) - room) / 3) - 1);
  return text + pointer;
}
