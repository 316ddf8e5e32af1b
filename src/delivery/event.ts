import type { FileEdit } from "../guard/edit.ts";

/** The instruction files that the agent is sure to have read at its start. */
type Loaded = () => string[];

/** A moment in an agent's work, in no client's terms. File paths are absolute. */
export type Moment =
  /** `forgot`: the context was compacted or cleared, and what was sent before is gone. */
  | { type: "start"; forgot: boolean; loaded: Loaded }
  | { type: "prompt"; text: string }
  /** The agent is about to give a task to a subagent of some role. */
  | { type: "delegate"; text: string; role: string }
  | { type: "subagent-start"; role: string; loaded: Loaded }
  | { type: "read"; files: string[] }
  /** `change` is any text that is the same when the same edit is tried again. */
  | { type: "edit"; edits: FileEdit[]; change: string }
  | { type: "shell"; command: string }
  | { type: "edited"; files: string[] }
  /** Every tool call of one reply has finished, and the model's next request is about to go. */
  | { type: "reply-end" }
  /** `again`: a hook has already sent it back to work once. */
  | { type: "stop"; again: boolean };

export interface Speaker {
  client: string;
  session: string;
  /** The subagent's id, or "" for the main agent. */
  agent: string;
  cwd: string;
  /** Where the client was started. Unlike `cwd`, it does not follow the agent. */
  home: string;
  /** Whether this version of the client is known to send `reply-end`. */
  endsReplies: boolean;
}

export type Event = Moment & Speaker;

export interface Answer {
  /** For the model, with its next request. */
  context?: string;
  /** The call must not run now, and this is the reason that the model gets. */
  hold?: string;
  /** The call may run only if the user says yes to this. */
  question?: string;
  /** The agent must not stop yet, and this is why. */
  resume?: string;
  /** To add to a subagent's task. */
  task?: string;
  /** For the user. */
  notice?: string;
}

/** Clients cut an answer at 10,000 characters, and add a few words of their own. */
export const ANSWER_LIMIT = 9500;
