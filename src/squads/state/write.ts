// Each edit takes a STATE.md's text and returns it with one section or one block changed.
import {
  BLOCK_NAMES,
  BLOCKS,
  type BlockName,
  blocksOf,
  onEitherSide,
  type Span,
  sectionOf,
} from "./layout.ts";
import { type Line, type Page, splice, type Tag, toPage } from "./lines.ts";

/** The heading to give each section, should the file lack it. */
export type Headings = Record<Tag, string>;

/** A conflict elsewhere is left as it is. One that cuts through the landmarks must come out the same on both sides. */
function edit(text: string, blocks: BlockName[], work: (page: Page) => string): string {
  const page = toPage(text);
  const isLandmark = ({ tag, marker }: Line): boolean =>
    tag !== undefined || blocks.some((name) => marker?.startsWith(`${name}:`));
  return page.lines.some((line) => line.side && isLandmark(line)) ? onEitherSide(page, work) : work(page);
}

function withHeading(page: Page, tag: Tag, headings: Headings): [Page, Span] {
  const section = sectionOf(page, tag);
  if (section) return [page, section];
  const next = page.lines.findIndex((line) => line.tag !== undefined && line.tag > tag);
  const end = page.lines.findLastIndex(({ kind }) => kind !== "blank") + 1;
  const heading = `## [${tag}] ${headings[tag]}`;
  const text =
    next >= 0
      ? splice(page, next, next, [heading, ""])
      : splice(page, end, end, end > 0 ? ["", heading] : [heading]);
  return withHeading(toPage(text), tag, headings);
}

/** Replaces what people wrote in a section. Its blocks stay, as do the comments that it begins with. */
export function withSection(text: string, tag: Tag, body: string[], headings: Headings): string {
  const names = BLOCK_NAMES.filter((name) => BLOCKS[name].tag === tag);
  return edit(text, names, (whole) => {
    const [page, { from, to }] = withHeading(whole, tag, headings);
    const lines = page.lines.slice(from, to);
    const blocks = names
      .flatMap((name) => blocksOf(page, name))
      .filter((block) => block.from >= from && block.to <= to)
      .flatMap((block) => ["", ...page.lines.slice(block.from, block.to)]);
    const first = lines.findIndex(({ kind }) => kind !== "blank" && kind !== "comment");
    const isWritten = first >= 0 && lines[first]?.kind !== "marker" && body.length > 0;
    const opening = lines.slice(0, first < 0 ? undefined : first);
    const kept = isWritten ? first : opening.findLastIndex(({ kind }) => kind === "comment") + 1;
    return splice(page, from + kept, to, [...body, ...blocks]);
  });
}

/** Writes a block, at the end of its section if it is new. With no lines, it removes the block. */
export function withBlock(text: string, name: BlockName, lines: string[], headings: Headings): string {
  const { tag, source } = BLOCKS[name];
  // The blank lines are where a Markdown formatter would put them.
  const block = [
    `<!-- lembra:${name}:begin (written by \`${source}\`) -->`,
    "",
    ...lines,
    "",
    `<!-- lembra:${name}:end -->`,
  ];
  const work = (page: Page): string => {
    const present = blocksOf(page, name);
    const last = present.at(-1);
    if (last && (present.length > 1 || lines.length === 0)) {
      const gap = Number(page.lines[last.from - 1]?.kind === "blank");
      return work(toPage(splice(page, last.from - gap, last.to, [])));
    }
    if (last) {
      const old = page.lines.slice(last.from, last.to).map((line) => line.text.trimEnd());
      return old.join("\n") === block.join("\n")
        ? splice(page, 0, 0, [])
        : splice(page, last.from, last.to, block);
    }
    if (lines.length === 0) return splice(page, 0, 0, []);
    const [headed, { from, to }] = withHeading(page, tag, headings);
    const later = BLOCK_NAMES.slice(BLOCK_NAMES.indexOf(name) + 1).map((other) => `${other}:begin`);
    const next = headed.lines
      .slice(from, to)
      .findIndex(({ marker = "", side }) => later.includes(marker) && !side);
    return next < 0
      ? splice(headed, to, to, ["", ...block])
      : splice(headed, from + next, from + next, [...block, ""]);
  };
  return edit(text, [name], work);
}
