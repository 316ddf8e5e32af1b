// Keeps what is shown level with the files. Each second the server is asked for a mark of each kind of thing.
import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import { call, type Failure, type Input, type Name, type Result } from "./api.ts";
import { createStore } from "./store.ts";

const BEAT_MS = 1000;

type Topic = Exclude<keyof Result<"pulse">, "warnings">;

const marks = createStore<Partial<Record<Topic, string>>>({});
/** Why the server cannot be reached, while it cannot. */
export const outage = createStore<Failure | undefined>(undefined);

async function beat(): Promise<void> {
  try {
    marks.set(await call("pulse", {}));
    outage.set(undefined);
  } catch (failure) {
    outage.set(failure as Failure);
  }
}

export async function startPulse(): Promise<void> {
  for (;;) {
    // The wait comes first, which leaves the server to the first list.
    await new Promise((later) => setTimeout(later, BEAT_MS));
    if (!document.hidden) await beat();
  }
}

/** Makes a change, and shows it without waiting for the next beat. */
export async function change<Of extends Name>(name: Of, input: Input<Of>): Promise<Result<Of>> {
  try {
    return await call(name, input);
  } finally {
    void beat();
  }
}

/** Answers that were asked for before their query existed. Each serves once. */
const early = new Map<string, Promise<unknown>>();

/** Has the server work on an answer while the page is first drawn. */
export function askEarly<Of extends Name>(name: Of, input: Input<Of>): void {
  const answer = call(name, input);
  // The query that takes it shows the failure.
  answer.catch(() => {});
  early.set(name + JSON.stringify(input), answer);
}

function ask<Of extends Name>(name: Of, key: string): Promise<Result<Of>> {
  const answer = early.get(name + key) as Promise<Result<Of>> | undefined;
  early.delete(name + key);
  return answer ?? call(name, JSON.parse(key));
}

export interface Query<Of extends Name> {
  /** The latest answer, which may be for an earlier input. */
  data?: Result<Of>;
  failure?: Failure;
  isCurrent: boolean;
}

/** Asks again when the input or one of `topics` changes, one request at a time. With no input it asks nothing. */
export function useQuery<Of extends Name>(
  name: Of,
  input: Input<Of> | undefined,
  topics: Topic[],
  round = 0,
): Query<Of> {
  const mark = useSyncExternalStore(marks.subscribe, () => topics.map((topic) => marks.get()[topic]).join());
  const key = JSON.stringify(input);
  const [answer, setAnswer] = useState<Omit<Query<Of>, "isCurrent"> & { key?: string; round?: number }>({});
  const queue = useRef(Promise.resolve());

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new mark is the reason to ask again
  useEffect(() => {
    let isWanted = key !== undefined;
    queue.current = queue.current.then(async () => {
      if (!isWanted) return;
      const next = await ask(name, key).then(
        (data) => ({ data }),
        (failure: Failure) => ({ failure }),
      );
      // While the server is away, what is shown stays, and a banner says so.
      setAnswer((last) =>
        "failure" in next && next.failure.code === "offline" ? last : { ...next, key, round },
      );
    });
    return () => {
      isWanted = false;
    };
  }, [name, key, mark, round]);
  return key === undefined
    ? { isCurrent: true }
    : { data: answer.data, failure: answer.failure, isCurrent: answer.key === key && answer.round === round };
}

/** A value, once it has stood still for a moment. */
export function useSettled<Value>(value: Value, ms = 200): Value {
  const key = JSON.stringify([value]);
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(JSON.parse(key)[0] ?? undefined), ms);
    return () => clearTimeout(timer);
  }, [key, ms]);
  return settled;
}
