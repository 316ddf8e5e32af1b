import { type ReactNode, useState } from "react";
import { Button } from "react-aria-components";
import type { Detail } from "../api.ts";
import { format, useWords } from "../preferences.ts";

function codes(entries: string[]): ReactNode {
  return entries.length > 0 && [...new Set(entries)].map((entry) => <code key={entry}>{entry}</code>);
}

export function Facts({ detail: { item, summary, lastDelivered } }: { detail: Detail }): ReactNode {
  const words = useWords();
  const facts: Record<keyof typeof words.facts, ReactNode> = {
    reach: codes(summary.reach) || words.everywhere,
    except: codes(item.except),
    forbid: codes(item.forbid),
    forbidCommand: codes(item.forbidCommand),
    confidence: words.confidences[item.confidence],
    origin: words.origins[item.origin],
    author: item.author,
    created: item.created && format.day(item.created),
    source: item.source && codes([item.source]),
    delivered: lastDelivered ? format.time(lastDelivered) : words.never,
    file: <span className="code muted">{item.path}</span>,
  };
  return (
    <dl className="facts">
      {(Object.keys(facts) as (keyof typeof facts)[])
        .filter((key) => facts[key])
        .map((key) => (
          <div key={key}>
            <dt>{words.facts[key]}</dt>
            <dd>{facts[key]}</dd>
          </div>
        ))}
    </dl>
  );
}

export function History({ detail: { history } }: { detail: Detail }): ReactNode {
  const words = useWords();
  return (
    <section>
      <h3>{words.history}</h3>
      {history.length === 0 && <p className="muted">{words.noHistory}</p>}
      {history.map(({ commit, author, time, subject }) => (
        <p key={commit} className="commit">
          {subject}
          <span className="line muted">
            <span className="code">{commit}</span> · {author} · {format.time(time)}
          </span>
        </p>
      ))}
    </section>
  );
}

export function ResolveCommand({ id }: { id: string }): ReactNode {
  const words = useWords();
  const [isCopied, setCopied] = useState(false);
  const command = `/lembra:resolve ${id}`;
  return (
    <section>
      <h3>{words.takeUp}</h3>
      <p className="notice command">
        <span className="code">{command}</span>
        <Button
          className="button small"
          onPress={() => navigator.clipboard.writeText(command).then(() => setCopied(true))}
        >
          {isCopied ? words.copied : words.copy}
        </Button>
      </p>
    </section>
  );
}
