// Which list an address asks for.
import type { Summary } from "../api.ts";
import type { Route } from "../route.ts";
import type { Kind } from "./item-form.tsx";

export type Shelf = Summary["shelf"];
type Filter = [name: string, shelf: Shelf];

export const PAGE = 250;
export const KINDS: Kind[] = ["rule", "decision", "concern"];

/** Each filter by its name in the address. The first is the default. */
export function filtersOf(kind: Kind): [Filter, ...Filter[]] {
  return kind === "concern"
    ? [
        ["open", "live"],
        ["resolved", "ended"],
      ]
    : [
        ["active", "live"],
        ["review", "proposed"],
        ["obsolete", "ended"],
      ];
}

export function listAt(route: Route): {
  kind: Kind;
  shelf: Shelf;
  text: string;
  squad?: string;
  limit: number;
} {
  const kind = KINDS.find((one) => `${one}s` === route.tab) ?? "rule";
  const filters = filtersOf(kind);
  const [, shelf] = filters.find(([name]) => name === route.status) ?? filters[0];
  return { kind, shelf, text: route.q ?? "", squad: route.squad, limit: PAGE };
}
