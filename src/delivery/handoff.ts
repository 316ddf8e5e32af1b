/**
 * A subagent's task is known before its id is, so what the task recalls is added to the task's own text. When the
 * subagent starts, its ledger is credited with those items. Subagents of one role that start together cannot be
 * told apart, so each is credited only with what all of them got, and an item may come twice.
 */
export type Handoffs = Record<string, { pending: number; common: Record<string, string> }>;

// A role is the client's text, and the prefix keeps it from naming a property that every object has.
const keyOf = (role: string): string => `role:${role}`;

export function addHandoff(handoffs: Handoffs, role: string, sent: Record<string, string>): Handoffs {
  const { pending, common } = handoffs[keyOf(role)] ?? { pending: 0, common: sent };
  const shared = Object.entries(common).filter(([key, hash]) => sent[key] === hash);
  return { ...handoffs, [keyOf(role)]: { pending: pending + 1, common: Object.fromEntries(shared) } };
}

export function takeHandoff(
  handoffs: Handoffs,
  role: string,
): { seen: Record<string, string>; rest: Handoffs } {
  const { [keyOf(role)]: { pending, common } = { pending: 0, common: {} }, ...others } = handoffs;
  return {
    seen: common,
    rest: pending > 1 ? { ...others, [keyOf(role)]: { pending: pending - 1, common } } : others,
  };
}
