import { posix } from "node:path";
import type { Nodes } from "mdast";
import { tidyWhy } from "../memory/file/sections.ts";
import { textHashOf } from "../memory/imported.ts";
import { LIMITS } from "../memory/item.ts";
import { shorten } from "../workspace/text.ts";
import {
  isFurtherReading,
  isPersona,
  isSupporting,
  type Setting,
  settingBelow,
  whyNoRule,
} from "./directives.ts";
import { withoutExportBlock } from "./export-block.ts";
import { splitForeignFile } from "./foreign-front-matter.ts";
import { scopeOf } from "./foreign-scope.ts";
import {
  type Block,
  keyMaker,
  outlineOf,
  type Section,
  sectionsIn,
  slugOf,
  sourceOf,
  textOf,
} from "./markdown.ts";
import type { Reading, SkipReason } from "./types.ts";

/** A section up to this size stays whole with its subsections, which are most often its examples and reasons. */
const WHOLE_SECTION = 3000;
/** Well inside one answer, so that an agent gets each rule in full. */
const LONGEST_RULE = 7000;

/** In a manual, such a title names the file and says nothing about any one rule. */
const NAMES_THE_FILE =
  /\b(?:claude|agents?|gemini|copilot|instructions|instruções|guidelines|diretrizes|guide|guia)\b/i;
const MANUAL = /^(?:claude|agents|gemini|copilot-instructions|\.\w+rules)$/i;

interface Part {
  /** The headings down to it, the document's own title aside. */
  headings: string[];
  section: Section;
  /** What the file and the headings above make of it. */
  around: Setting;
}

/** One rule for each section that gives instructions. */
export function readInstructions(path: string, text: string, folder: string): Reading {
  const { fields, body } = splitForeignFile(text);
  const outline = outlineOf(withoutExportBlock(body));
  if (isPersona(outline, path))
    return { items: [], skipped: [{ source: path, reason: "persona" }], mentions: [] };

  const [first, ...others] = outline.children;
  const titled = first?.depth === 1 && others.length === 0 ? first : undefined;
  const document = titled ? { ...titled, blocks: [...outline.blocks, ...titled.blocks] } : outline;
  const name = posix.basename(path).replace(/(?<=.)(\.instructions)?\.\w+$/, "");
  const fromName = MANUAL.test(name)
    ? ""
    : name
        .replace(/^\d+[-_]/, "")
        .replace(/[-_]/g, " ")
        .replace(/^./, (first) => first.toUpperCase());
  const subject =
    titled && !(MANUAL.test(name) && NAMES_THE_FILE.test(titled.heading)) ? titled.heading : fromName;

  const reading: Reading = { items: [], skipped: [] };
  const scope = scopeOf(fields, folder);
  const keyOf = keyMaker();
  const isRuleFile = !MANUAL.test(name) || settingBelow(subject, "plain") === "rules";
  const top: Part = { headings: [], section: document, around: isRuleFile ? "rules" : "plain" };
  for (const { headings, section, reason } of withSupport(
    splitUp(top).map((part) => judged(part, document)),
  )) {
    const title = titleOf([subject, ...headings], section);
    const key = slugOf(headings.join(" ")) || "top";
    if (reason) reading.skipped.push({ source: `${path}#${keyOf(key)}`, reason, detail: title });
    else {
      piecesOf(section).forEach((why, at, all) => {
        const text = {
          title: all.length > 1 ? `${title} (${at + 1} of ${all.length})` : title,
          why: why === title ? "" : why,
        };
        reading.items.push({
          source: `${path}#${keyOf(key)}`,
          kind: "rule",
          status: "proposed",
          ...text,
          ...scope,
          hash: textHashOf(text),
        });
      });
    }
  }
  return {
    ...reading,
    mentions: sectionsIn(outline).flatMap(({ blocks }) => blocks.flatMap(({ node }) => mentionsIn(node))),
  };
}

function splitUp({ headings, section, around }: Part): Part[] {
  const own = section.blocks.length > 0 ? [{ headings, section: { ...section, children: [] }, around }] : [];
  const below = headings.length > 0 ? settingBelow(section.heading, around) : around;
  return [
    ...own,
    ...section.children.flatMap((child) =>
      partsOf({ headings: [...headings, child.heading], section: child, around: below }),
    ),
  ];
}

function partsOf(part: Part): Part[] {
  const { section, around } = part;
  const size = textOf(section).length;
  if (size === 0) return [];
  const reason = whyNoRule(section, around);
  const onlyGroups = section.blocks.length === 0 && section.children.length === 1;
  const isMixed = section.children.some((child) => /tree|command/.test(whyNoRule(child, around) ?? ""));
  const staysWhole =
    reason === "persona" ||
    isFurtherReading(section) ||
    (size <= WHOLE_SECTION && !reason && !onlyGroups && !isMixed);
  return staysWhole || section.children.length === 0 ? [part] : splitUp(part);
}

type Judged = Part & { reason: SkipReason | undefined };

function judged(part: Part, document: Section): Judged {
  // A document's title is about all of it, and does not make rules of its opening words.
  const isIntroduction = part.headings.length === 0 && document.children.length > 0;
  const reason = isIntroduction
    ? whyNoRule({ ...part.section, heading: "" }, "plain")
    : whyNoRule(part.section, part.around);
  return { ...part, reason };
}

/** Joins a "Why" or an "Examples" to the rule that it follows. */
function withSupport(parts: Judged[]): Judged[] {
  const joined: Judged[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const section = last && { ...last.section, children: [...last.section.children, part.section] };
    const isNear =
      last && last.headings.slice(0, part.headings.length - 1).join() === part.headings.slice(0, -1).join();
    const joins =
      section &&
      isNear &&
      isSupporting(part.section) &&
      textOf(section).length <= LONGEST_RULE &&
      !last.reason;
    if (joins) joined[joined.length - 1] = { ...last, section };
    else joined.push(part);
  }
  return joined;
}

function titleOf(headings: string[], section: Section): string {
  const path = headings
    .map((heading) => heading.replace(/^\d+(\.\d+)*[.)]\s+|[:.]$/g, ""))
    .filter((heading, at, all) => heading !== "" && heading !== all[at - 1]);
  const opening =
    textOf(section)
      .replace(/^[\s>*+-]+/, "")
      .split(/(?<=[.!?])\s|\n\s*(?:\n|[-*] )/)[0] ?? "";
  // Room is left for "(1 of 2)".
  return shorten(
    path.length > 0 ? path.join(": ") : opening.replaceAll("**", "").replace(/\s+/g, " ").trim(),
    LIMITS.title - 20,
  );
}

/** A section's text, cut between its blocks or list entries where it is too long for one rule. */
function piecesOf(section: Section): string[] {
  const whole = textOf(section);
  if (whole.length <= LONGEST_RULE) return [tidyWhy(whole)];
  const unitsOf = ({ node, text }: Block): string[] => {
    const start = node.position?.start.offset ?? 0;
    return node.type === "list"
      ? node.children.map((entry) => sourceOf(" ".repeat(start) + text.trimStart(), entry))
      : [text];
  };
  const even = whole.length / Math.ceil(whole.length / LONGEST_RULE);
  const pieces: string[] = [];
  for (const unit of section.blocks.flatMap(unitsOf)) {
    const last = pieces.at(-1);
    const fits = last !== undefined && last.length < even && last.length + unit.length <= LONGEST_RULE;
    if (fits) pieces[pieces.length - 1] = `${last}\n\n${unit}`;
    else pieces.push(unit);
  }
  return pieces.map(tidyWhy);
}

function mentionsIn(node: Nodes): string[] {
  if (node.type === "text")
    return Array.from(node.value.matchAll(/(?<=^|\s)@(\S+?)[.,;:)]*(?=\s|$)/g), (match) => match[1] ?? "");
  return "children" in node ? node.children.flatMap(mentionsIn) : [];
}
