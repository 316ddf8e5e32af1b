// The list on show, so that the side panel can walk through it.
import { adjust } from "../route.ts";
import { createStore } from "../store.ts";

export const listed = createStore<string[]>([]);

/** Opens the item so many places from another. At the list's end it stays where it is. */
export function step(from: string, places: number): void {
  const at = listed.get().indexOf(from);
  const item = at < 0 ? undefined : listed.get()[at + places];
  if (item) adjust({ item }, "replaceState");
}

/** Runs what settles a proposal, and then opens the next one of the list as it was before. */
export async function settleAndGoOn(ref: string, work: () => Promise<unknown>): Promise<void> {
  const refs = listed.get();
  const at = refs.indexOf(ref);
  await work();
  const item = at < 0 ? undefined : (refs[at + 1] ?? refs[at - 1]);
  if (item) adjust({ item }, "replaceState");
}
