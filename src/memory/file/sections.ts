import { LembraError } from "../../workspace/error.ts";
import { withoutBom } from "../../workspace/read.ts";

const EXAMPLE = "An item starts with the lines `---`, `kind: rule`, `---` and `# Its title`.";

/** Comments above the title are notes about the file, and no part of the why. */
const LEADING_COMMENTS = /^(?:\s*<!--[\s\S]*?-->[ \t]*(?:\n|$))*/;

/** An item file in two parts, with plain line ends. */
export interface Sections {
  frontMatter: string;
  /** How many lines come before the front matter's first. */
  offset: number;
  body: string;
}

export function splitSections(source: string): Sections {
  const text = withoutBom(source).replace(/\r\n?/g, "\n");
  const conflict = text.search(/^<{7}( |$)/m);
  if (conflict >= 0 && /^>{7}( |$)/m.test(text.slice(conflict))) {
    throw new LembraError(
      "unreadable",
      `It holds merge markers from line ${text.slice(0, conflict).split("\n").length}.`,
      "Keep one side of the conflict and delete the markers. If they are an example, indent them.",
    );
  }
  const opening = /^\s*---[ \t]*\n/.exec(text)?.[0];
  if (opening === undefined) {
    throw new LembraError("unreadable", text.trim() ? "It has no front matter." : "It is empty.", EXAMPLE);
  }
  const rest = text.slice(opening.length);
  const closing = /(?<=^|\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(rest);
  if (!closing) {
    const hint = "Add the `---` line or, if the file was cut short, restore it from git.";
    throw new LembraError("unreadable", "Its front matter has no closing `---`.", hint);
  }
  return {
    frontMatter: rest.slice(0, closing.index),
    offset: opening.split("\n").length - 1,
    body: rest.slice(closing.index + closing[0].length),
  };
}

/** The title, and the lines `from` up to `to` that hold it. */
interface Heading {
  title: string;
  from: number;
  to: number;
}

/** The first heading outside code and comments; in a file with none, the first line of text. */
function findHeading(lines: string[]): Heading | undefined {
  let closer: string | undefined;
  let firstText: Heading | undefined;
  for (const [from, line] of lines.entries()) {
    const text = line.trim();
    if (closer !== undefined) {
      if (text.includes(closer)) closer = undefined;
    } else if (/^(```|~~~)[^`]*$/.test(text)) closer = text.slice(0, 3);
    else if (text.startsWith("<!--")) closer = text.includes("-->") ? undefined : "-->";
    else if (text !== "") {
      const title = /^ {0,3}#{1,6}\s(.*)/s.exec(line)?.[1]?.trim().replace(/\s#+$/, "").trim();
      if (title) return { title, from, to: from + 1 };
      if (/^(=+|-+)$/.test(lines[from + 1]?.trim() ?? "")) return { title: text, from, to: from + 2 };
      const plain = text.replace(/^#+/, "").trim();
      if (plain !== "") firstText ??= { title: plain, from, to: from + 1 };
    }
  }
  return firstText;
}

export function readBody(body: string): { title: string; why: string } {
  const lines = body.split("\n");
  const heading = findHeading(lines);
  if (!heading) throw new LembraError("unreadable", "It has no title.", EXAMPLE);
  const above = lines.slice(0, heading.from).join("\n").replace(LEADING_COMMENTS, "");
  const parts = [above, lines.slice(heading.to).join("\n")].map(tidyWhy);
  return { title: tidyTitle(heading.title), why: parts.filter((part) => part !== "").join("\n\n") };
}

export function tidyTitle(title: string): string {
  return title.trim().replace(/\s+/g, " ");
}

/** Drops blank lines around the text and keeps the first line's indent, which may mark code. */
export function tidyWhy(why: string): string {
  const text = why.replace(/\r\n?/g, "\n").trimEnd();
  return text.slice(text.lastIndexOf("\n", text.search(/\S/)) + 1);
}

function headingLine(title: string): string {
  // Markdown drops a closing run of #, so a title that ends in one needs another.
  return /\s#+$/.test(title) ? `# ${title} #` : `# ${title}`;
}

export function writeBody(title: string, why: string): string {
  return why === "" ? `${headingLine(title)}\n` : `${headingLine(title)}\n\n${why}\n`;
}

export function rewriteBody(body: string, title: string | undefined, why: string): string {
  const comments = LEADING_COMMENTS.exec(body)?.[0] ?? "";
  return comments + writeBody(title ?? readBody(body).title, why);
}

export function retitleBody(body: string, title: string): string {
  const lines = body.split("\n");
  const { from, to } = findHeading(lines) ?? { from: 0, to: 0 };
  return [...lines.slice(0, from), headingLine(title), ...lines.slice(to)].join("\n");
}
