// Markdown becomes React elements and never HTML, so whatever an item holds stays text.
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import { createElement, Fragment, type ReactNode, useMemo } from "react";

const TAGS: Partial<Record<Nodes["type"], string>> = {
  paragraph: "p",
  blockquote: "blockquote",
  listItem: "li",
  emphasis: "em",
  strong: "strong",
  tableRow: "tr",
  tableCell: "td",
};
/** Beyond these the parser, or the page, would take too long. */
const LONGEST = 50_000;
const DEEPEST = 40;

function render(node: Nodes, depth: number): ReactNode {
  const children =
    "children" in node && depth < DEEPEST ? node.children.map((child) => render(child, depth + 1)) : [];
  const inside = createElement(Fragment, null, ...children);
  switch (node.type) {
    case "heading":
      return <p className="heading">{inside}</p>;
    case "list":
      return node.ordered ? <ol start={node.start ?? 1}>{inside}</ol> : <ul>{inside}</ul>;
    case "table":
      return (
        <table>
          <tbody>{inside}</tbody>
        </table>
      );
    case "code":
      return <pre>{node.value}</pre>;
    case "inlineCode":
      return <code>{node.value}</code>;
    case "break":
      return <br />;
    case "thematicBreak":
      return <hr />;
    case "definition":
      return <p>{`[${node.label}]: ${node.url}`}</p>;
    // An image is a link to it, since loading it would send a request off the machine.
    case "image":
    case "link": {
      const text = node.type === "image" ? node.alt || node.url : inside;
      return /^(?:https?:\/\/|mailto:)/i.test(node.url) ? (
        <a href={node.url} target="_blank" rel="noreferrer">
          {text}
        </a>
      ) : (
        <span title={node.url}>{text}</span>
      );
    }
    default:
      return "value" in node ? node.value : createElement(TAGS[node.type] ?? Fragment, null, inside);
  }
}

export function Markdown({ text }: { text: string }): ReactNode {
  const content = useMemo(
    () =>
      text.length > LONGEST ? (
        <pre>{text}</pre>
      ) : (
        render(fromMarkdown(text, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] }), 0)
      ),
    [text],
  );
  return <div className="markdown">{content}</div>;
}
