/** Scripts that put no spaces between words: Thai, Lao, Myanmar, Khmer, kana and Han. */
const UNSPACED = /[\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3040-\u30FF\u3400-\u9FFF]/;
const LONGEST_WORD = 40;
/** Longer than this with no space or punctuation, it is data and not language. */
const LONGEST_RUN = 2000;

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
    .replace(/\b([cf])(\+\+|#)/gi, (_, letter, sign) => letter + (sign === "#" ? "sharp" : "pp"));
  const words: string[] = [];
  // Unicode classes are slow to compile and to run, so plain words never meet one.
  for (const run of plain.match(/[a-zA-Z\d\u0080-\uFFFF]+/g) ?? []) {
    if (/^[A-Z]?[a-z\d]*$/.test(run)) words.push(run.toLowerCase());
    else for (const word of run.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? []) words.push(...formsOf(word));
  }
  return words.filter((word) => word.length <= LONGEST_WORD);
}

function formsOf(run: string): string[] {
  const text = run.slice(0, LONGEST_RUN);
  const parts = text.split(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u);
  const forms = UNSPACED.test(text) ? segment(text) : [text, ...(parts.length > 1 ? parts : [])];
  // Folding can spell a symbol out with spaces or punctuation, which must not reach a query.
  return forms.map(fold).filter((word) => /^[a-z\d\u0080-\uFFFF]+$/.test(word));
}

let segmenter: Intl.Segmenter | undefined;

/** The segmenter is made on first use: it takes a third of Node's own start-up. */
function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  return Array.from(segmenter.segment(run), (part) => part.segment);
}
