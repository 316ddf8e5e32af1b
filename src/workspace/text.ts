export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** At most `limit` UTF-16 units, ending in an ellipsis if cut, and never in half a character. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text
    .slice(0, Math.max(0, limit - 1))
    .replace(/[\uD800-\uDBFF]$/, "")
    .trimEnd()}…`;
}

/** "a, b, c and 4 more" */
export function listSome(names: string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** Orders by code unit, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Tells texts apart; not for security. Two FNV-style lanes, because loading node:crypto slows a hook by 7%. */
export function fingerprint(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x1b873593;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995) ^ (high >>> 15);
  }
  return [low, high].map((lane) => (lane >>> 0).toString(36).padStart(7, "0")).join("");
}

/** On one line, and with nothing that Markdown would take for markup. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/[\\`*[\]<>~|]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&");
}

/** As one word of a shell command that is shown for someone to run. */
export function shellWord(text: string): string {
  return /^[\p{L}\d_./][\p{L}\d_./-]*$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Like `compareText`, with 9 before 10. */
export function byNumber(a: string, b: string): number {
  const padded = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  return compareText(padded(a), padded(b));
}

/** In a code fence that nothing in the text can close. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Item files come from anyone with a pull request, and must not drive a terminal. No text grows, in any encoding. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for, and \p{Cc} slows a hook.
  return text.replace(/[\0-\x08\x0B-\x1F\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g, "?");
}

/** On one line, of at most `limit` characters. */
export function oneLine(text: string, limit: number): string {
  return shorten(text.replace(/\s+/g, " ").trim(), limit);
}

/** Whether a text holds another as whole lines, and not as part of one. */
export function holdsLines(text: string, lines: string): boolean {
  return lines !== "" && `\n${text}\n`.includes(`\n${lines}\n`);
}
