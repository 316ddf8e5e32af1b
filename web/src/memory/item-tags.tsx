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
  const [tone, travels] =
    reach.length > 0 ? (["info", words.travels.onEdit] as const) : (["good", words.travels.always] as const);
  return (
    <>
      {shelf === "proposed" && <Tag tone="warn">{words.proposal}</Tag>}
      {enforce && <Tag tone={enforce === "block" ? "bad" : "warn"}>{words.travels[enforce]}</Tag>}
      <Tag tone={shelf === "proposed" ? "plain" : tone}>{travels}</Tag>
    </>
  );
}
