import { plural, shorten } from "../workspace/text.ts";

/** One part of a text that has a size limit. */
export interface Part {
  heading: string;
  lines: string[];
  /** Where to find what is cut. */
  rest: string;
}

const GAP = "\n\n";

function cut({ heading, lines, rest }: Part, room: number): string {
  const whole = [heading, ...lines].join("\n");
  if (whole.length <= room) return whole;
  const pointer = (count: number): string => `[${plural(count, "more line")}: ${shorten(rest, 200)}]`;
  const kept = [heading];
  let left = room - heading.length - pointer(lines.length).length - 1;
  for (const line of lines) {
    // A first line that is too long is better cut than left out.
    if (line.length >= left && kept.length === 1 && left > 20)
      return [heading, shorten(line, left - 1), pointer(lines.length)].join("\n");
    if (line.length >= left) break;
    kept.push(line);
    left -= line.length + 1;
  }
  return shorten([...kept, pointer(lines.length - kept.length + 1)].join("\n"), room);
}

/** Joins the parts that have lines, within `limit`. Short ones stay whole, and long ones share the rest equally. */
export function fit(parts: Part[], limit: number): string {
  const filled = parts.filter(({ lines }) => lines.length > 0);
  const sizeOf = (part: Part): number => cut(part, Number.POSITIVE_INFINITY).length;
  const texts = new Map<Part, string>();
  let room = limit - GAP.length * filled.length;
  for (const part of filled.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    const text = cut(part, Math.floor(room / (filled.length - texts.size)));
    texts.set(part, text);
    room -= text.length;
  }
  return filled.map((part) => texts.get(part)).join(GAP);
}
