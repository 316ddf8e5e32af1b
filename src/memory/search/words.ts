/** Scripts that put no spaces between words: Thai, Lao, Myanmar, Khmer, kana and Han. */
const UNSPACED = /[\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3040-\u30FF\u3400-\u9FFF]/;
const LONGEST_WORD = 40;

/** Lower case, without accents. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036F]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** The folded words of a text. `fetchUser` gives itself, `fetch` and `user`. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize("NFC")
    .replace(/\bc\+\+/gi, "cpp")
    .replace(/\b([cf])#/gi, "$1sharp");
  const words: string[] = [];
  for (const run of plain.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? []) {
    if (/^[A-Z]?[a-z\d]*$/.test(run)) words.push(run.toLowerCase());
    else if (UNSPACED.test(run)) words.push(...segment(run).map(fold));
    else {
      const parts = run.split(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u);
      words.push(...(parts.length > 1 ? [run, ...parts] : parts).map(fold));
    }
  }
  // Folding can spell a symbol out with spaces or punctuation, which must not reach a query.
  return words.filter((word) => word.length <= LONGEST_WORD && /^[a-z\d\u0080-\uFFFF]+$/.test(word));
}

let segmenter: Intl.Segmenter | undefined;

/** The segmenter is made on first use: it takes a third of Node's own start-up. */
function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  return Array.from(segmenter.segment(run), (part) => part.segment);
}
