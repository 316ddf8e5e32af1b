import type { Answer, Event } from "../delivery/event.ts";
import type { Fault } from "../workspace/error.ts";
import type { FileChange } from "../workspace/write.ts";
import type { AgentCommands } from "./commands/commands.ts";

export type Environment = Record<string, string | undefined>;

/** The half of a client that hooks load. It only translates. */
export interface Translator {
  /** Nothing for a payload that lembra has no use for. */
  toEvent(payload: Record<string, unknown>, env: Environment): Event | undefined;
  /** The JSON to print, if any. */
  toOutput(answer: Answer, payload: Record<string, unknown>): object | undefined;
  /** Lets the agent's shell find lembra, where the client has a way. */
  prepareShell?(env: Environment): void;
  /** The session in whose shell this process runs: "" if it is this client's but unnamed. */
  sessionOf(env: Environment): string | undefined;
}

/** The hint of each fault that installing again mends. */
export const RUN_INIT = "Run `lembra init`.";

export interface Wiring {
  changes: FileChange[];
  /** What was left alone, or will not work, and why. */
  faults: Fault[];
  /** What works, though perhaps not as the user expects. */
  remarks?: Fault[];
}

/** The half that `init`, `uninstall` and `doctor` load. It plans, and writes nothing. */
export interface Installer {
  title: string;
  isWired(root: string): boolean;
  install(root: string, commands: AgentCommands): Wiring;
  /** The part of `install` that writes these commands, and removes our others. */
  placeCommands(root: string, commands: AgentCommands): FileChange[];
  uninstall(root: string): Wiring;
  /** What is wrong with the wiring as it stands. */
  inspect(root: string, commands: AgentCommands): Fault[];
}

/** With a `schema` it is a gate, which answers in that shape and changes nothing. Without one it is an executor. */
export interface HeadlessJob {
  model: string;
  schema?: object;
  /** The command lines that an executor must be able to run. */
  mayRun?: string[];
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  costUsd?: number;
}

export interface Reply {
  /** Its last message. */
  text: string;
  /** A gate's JSON. */
  answer?: unknown;
  failure?: string;
  usage?: Usage;
}

/** How the pipeline runs a client. The prompt goes to its standard input. */
export interface Headless {
  command(job: HeadlessJob): string[];
  read(stdout: string): Reply;
}
