// OpenCode has plugins and no hooks. Ours, plugin.txt, passes on each call's `input` and `output`, and applies the answer.
import { resolve } from "node:path";
import type { Answer, Event, Moment } from "../../delivery/event.ts";
import type { Translator } from "../client.ts";
import {
  afterTool,
  beforeTool,
  nothingLoaded,
  overwrite,
  type Payload,
  patching,
  reading,
  record,
  replace,
  requireSession,
  type Tool,
  text,
  writing,
} from "../payload.ts";

function toolOf(name: unknown, args: Payload, cwd: string): Tool | undefined {
  switch (name) {
    case "read":
      return reading(cwd, args.filePath);
    case "edit":
      return writing(cwd, args.filePath, replace(args.oldString, args.newString, args.replaceAll));
    case "write":
      return writing(cwd, args.filePath, overwrite(args.content));
    case "apply_patch":
      return patching(cwd, args.patchText);
    case "bash":
      return { type: "shell", command: text(args.command), folder: text(args.workdir) };
    default:
      return undefined;
  }
}

function momentOf(payload: Payload, cwd: string): Moment | undefined {
  const [input, output] = [record(payload.input), record(payload.output)];
  switch (payload.hook_event_name) {
    // The plugin keeps this answer for the system prompt, so it must be whole each time.
    case "start":
      return { type: "start", forgot: true, loaded: nothingLoaded };
    case "chat.message":
      return {
        type: "prompt",
        text: [output.parts]
          .flat()
          .map(record)
          .map((part) => (part.synthetic ? "" : text(part.text)))
          .join("\n")
          .trim(),
      };
    case "tool.execute.before":
      return beforeTool(toolOf(input.tool, record(output.args), cwd));
    case "tool.execute.after":
      return afterTool(toolOf(input.tool, record(input.args), cwd));
    case "request":
      return { type: "reply-end", isMute: true };
    case "session.idle":
      return { type: "stop", again: input.again === true };
    default:
      return undefined;
  }
}

function toEvent(payload: Payload): Event | undefined {
  const cwd = resolve(text(payload.cwd));
  const moment = momentOf(payload, cwd);
  if (!moment) return undefined;
  const own = requireSession(record(payload.input).sessionID);
  const session = text(payload.session) || own;
  return {
    ...moment,
    client: "opencode",
    session,
    agent: own === session ? "" : own,
    cwd,
    home: cwd,
    findsLembra: true,
  };
}

function toOutput({ context, hold, resume, notice }: Answer): object | undefined {
  return context || hold || resume || notice ? { context, hold, resume, notice } : undefined;
}

export const opencodeTranslator: Translator = {
  toEvent,
  toOutput,
  sessionOf: (env) => (env.OPENCODE ? "" : undefined),
};
