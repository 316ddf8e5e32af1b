// The loop of one task, as a pure state machine.
import type { Gate } from "./plan/task.ts";
import { isBlocker, type Verdict } from "./verdict.ts";

export const MOST_ATTEMPTS = 3;

/** A fix for these leaves behaviour as QA saw it. */
const COSMETIC = ["code_quality", "project_pattern", "best_practices"];

export type Step = "execute" | "checks" | Gate;

export interface State {
  step: Step | "approved" | "blocked";
  attempt: number;
  /** How often this step has failed to give a result. At two the run stops, and can be resumed here. */
  failures: number;
  sawCritical: boolean;
  sawSecurityFlag: boolean;
  /** QA's last approval may stand for this attempt. */
  qaStands: boolean;
}

export interface Facts {
  gates: Gate[];
  /** High risk, or on a critical path. */
  isSensitive: boolean;
}

/** `reshaped`: the executor added or removed a file. */
export type Outcome = { reshaped?: boolean } & (
  | { type: "executed" | "failed" }
  | { type: "judged"; verdict: Verdict }
);

export const START: State = {
  step: "execute",
  attempt: 1,
  failures: 0,
  sawCritical: false,
  sawSecurityFlag: false,
  qaStands: false,
};

export function hasEnded({ step, failures }: State): boolean {
  return step === "approved" || step === "blocked" || failures > 1;
}

export function advance(before: State, { gates, isSensitive }: Facts, outcome: Outcome): State {
  const state = { ...before, failures: 0, qaStands: before.qaStands && !outcome.reshaped };
  if (outcome.type === "failed") return { ...state, failures: before.failures + 1 };
  if (outcome.type !== "judged") return { ...state, step: "checks" };

  const { findings, securityFlags } = outcome.verdict;
  const blockers = findings.filter(isBlocker);
  state.sawCritical ||= blockers.some(({ severity }) => severity === "critical");
  state.sawSecurityFlag ||= securityFlags.length > 0;
  if (blockers.length > 0) {
    if (state.attempt >= MOST_ATTEMPTS) return { ...state, step: "blocked" };
    const qaStands =
      state.step === "tech_review" && blockers.every(({ category = "" }) => COSMETIC.includes(category));
    return { ...state, step: "execute", attempt: state.attempt + 1, qaStands };
  }
  const skipsQa = state.qaStands && !isSensitive && !state.sawSecurityFlag;
  const steps: State["step"][] = [
    "checks",
    ...gates.filter((gate) => gate !== "qa" || state.step === "qa" || !skipsQa),
    "approved",
  ];
  return { ...state, step: steps[steps.indexOf(state.step) + 1] ?? "approved" };
}

/** For a run that takes a task up again. Work that has changed since, or whose gates have, is judged from the start. */
export function resume(state: State, { gates }: Facts, hasChanged: boolean): State {
  const isAtGate = state.step === "qa" || state.step === "tech_review";
  const isStale = hasChanged || !gates.some((gate) => gate === state.step);
  return {
    ...state,
    failures: 0,
    qaStands: state.qaStands && !hasChanged,
    step: isAtGate && isStale ? "checks" : state.step,
  };
}
