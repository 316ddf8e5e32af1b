import type { FileEdit } from "../guard/edit.ts";

/** The instruction files that the agent is sure to have read at its start. */
type Loaded = () => string[];

/** A moment in an agent's work, in no client's terms. File paths are absolute. */
type Happening =
  /** `forgot`: the context was compacted or cleared, and what was sent before is gone. */
  | { type: "start"; forgot: boolean; loaded: Loaded }
  | { type: "prompt"; text: string }
  /** The agent is about to give a task to a subagent of some role. `takesOver`: the subagent has no start, and its calls pass for the agent's. */
  | { type: "delegate"; text: string; role: string; takesOver?: boolean }
  | { type: "subagent-start"; role: string; loaded: Loaded }
  | { type: "read"; files: string[] }
  /** `change` is any text that is the same when the same edit is tried again. */
  | { type: "edit"; edits: FileEdit[]; change: string }
  /** `folder` is where it runs, from `cwd`. */
  | { type: "shell"; command: string; folder?: string }
  | { type: "edited"; files: string[] }
  /** What was sent before is gone, and no start will follow. */
  | { type: "forget" }
  /** Every tool call of one reply has finished, and the model's next request is about to go. */
  | { type: "reply-end" }
  /** `again`: a hook has already sent it back to work once. */
  | { type: "stop"; again: boolean };

export type Moment = Happening & {
  /** Only a hold would reach the model now, so all else waits. */
  isMute?: boolean;
};

export interface Speaker {
  client: string;
  session: string;
  /** The subagent's id, or "" for the main agent. */
  agent: string;
  cwd: string;
  /** Where the client was started. Unlike `cwd`, it does not follow the agent. */
  home: string;
  /** Whether this version of the client is known to send `reply-end`. */
  endsReplies?: boolean;
  /** A hold's reason may never reach the model, so it is said again. */
  mayLoseHold?: boolean;
  /** The client can put a question to the user. */
  canAsk?: boolean;
  /** The client's cap on an answer is in bytes. */
  countsBytes?: boolean;
  /** The client compacts with no signal, so it counts as having done so after this many prompts and tool calls. */
  forgetsAfter?: number;
  /** The agent's shell finds a lembra that is a dev dependency. */
  findsLembra?: boolean;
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
