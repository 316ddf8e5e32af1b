import type { ReactNode } from "react";
import type { Summary } from "../api.ts";
import { useWords } from "../preferences.ts";
import { Tag } from "../ui/notices.tsx";

/** How an item travels or, if it does not, why. */
export function ItemTags({ item }: { item: Summary }): ReactNode {
  const words = useWords();
  const { kind, shelf, reach, enforce, replacedBy } = item;
  if (shelf === "ended")
    return (
      <Tag>
        {replacedBy
          ? words.replacedBy(replacedBy)
          : words.ended[kind === "concern" ? "resolved" : "obsolete"]}
      </Tag>
    );
  return (
    <>
      {shelf === "proposed" && <Tag tone="warn">{words.proposal}</Tag>}
      {enforce && <Tag tone={enforce === "block" ? "bad" : "warn"}>{words.travels[enforce]}</Tag>}
      <Tag tone={shelf === "proposed" ? "plain" : reach.length > 0 ? "info" : "good"}>
        {reach.length > 0 ? words.travels.onEdit : words.travels.always}
      </Tag>
    </>
  );
}
