const MONTHS = "jan feb|fev mar apr|abr may|mai jun jul aug|ago sep|set oct|out nov dec|dez"
  .split(" ")
  .map((name) => new RegExp(`(?<![a-z])(${name})`, "i"));

/** A date as people type it, in English or Portuguese, as YYYY-MM-DD. Nothing for 01/02/2026, which is two dates. */
export function isoDate(text: string): string | undefined {
  if (/^\d{4}-(0[1-9]|1[0-2])-[0-3]\d$/.test(text)) return text;
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const [first = 0, second = 0, third = 0] = numbers;
  const named = MONTHS.findIndex((name) => name.test(text)) + 1;

  if (named > 0) return first > 31 ? format(first, named, second) : format(second, named, first);
  if (/^\d{8}$/.test(text))
    return format(Math.floor(first / 1e4), Math.floor(first / 100) % 100, first % 100);
  if (first > 31) return format(first, second, third);
  if (first > 12 || first === second) return format(third, second, first);
  return second > 12 ? format(third, first, second) : undefined;
}

function format(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists =
    year >= 1000 && year <= 9999 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}
