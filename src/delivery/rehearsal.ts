// What a new session would be told, worked out by the code that tells it, and recorded nowhere.
import type { Ref } from "../memory/index/coverage.ts";
import { itemFaults, itemsAt } from "../memory/index/queries.ts";
import type { Memory } from "../memory/index/schema.ts";
import { squadsAtStart } from "../squads/briefing.ts";
import type { Seat } from "../workspace/tree.ts";
import type { Call } from "./call.ts";
import type { Moment } from "./event.ts";
import { emptyLedger, type Ledger } from "./ledger.ts";
import { occasionOf, type Setting } from "./occasion.ts";
import { type Plan, planAnswer } from "./plan.ts";
import { recall } from "./prompt.ts";

export interface Scene {
  seat: Seat;
  mayHold: boolean;
  /** The imported files that have changed since. */
  moved: string[];
  /** From the root. */
  path?: string;
  prompt?: string;
}

export type Told = Omit<Plan, "ledger">;

/** Each moment but the start is the first after it. */
export function rehearse(
  memory: Memory,
  { seat, mayHold, moved, path, prompt }: Scene,
): { start: Told; read?: Told; edit?: Told; prompt?: Told } {
  const { root, index } = memory;
  const idle: Call = { root, reads: [], writes: [], removals: [], commands: [], lembraCalls: [] };
  const amiss = { broken: [...new Set(itemFaults(index, true).map(({ file }) => file))], moved };
  const source = { load: (ref: Ref) => itemsAt(index, [ref.path])[0], keyOf: (ref: Ref) => ref.path };
  const speaker = { client: "", session: "", agent: "", cwd: root, home: root, endsReplies: true };
  const play = (moment: Moment, ledger: Ledger, more: Partial<Setting>): Plan => {
    const setting = { index, seat, mayHold, amiss, call: idle, objections: [], ...more };
    return planAnswer(occasionOf({ ...moment, ...speaker }, setting, ledger, "promised"), ledger, source);
  };

  const squads = seat.tree.squads.length > 0 ? squadsAtStart(memory, seat).text : undefined;
  const { ledger, ...start } = play({ type: "start", forgot: false, loaded: () => [] }, emptyLedger(), {
    squads,
  });
  const next = (moment: Moment, more: Partial<Setting>): Told => {
    const { ledger: _ledger, ...told } = play(moment, { ...ledger, briefed: true }, more);
    return told;
  };
  return {
    start,
    ...(path && {
      read: next({ type: "read", files: [] }, { call: { ...idle, reads: [path] } }),
      edit: next(
        { type: "edit", edits: [], change: "" },
        { call: { ...idle, writes: [{ path, file: path, steps: [] }] } },
      ),
    }),
    ...(prompt && {
      prompt: next(
        { type: "prompt", text: prompt },
        { recalled: recall(memory, root, prompt, { now: Date.now(), touched: [], open: seat.open }) },
      ),
    }),
  };
}
