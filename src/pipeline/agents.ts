// Asks the executor or a gate, be it a client or a command.
import type { Reply } from "../clients/client.ts";
import { HEADLESS } from "../clients/headless.ts";
import { shellWord, shorten } from "../workspace/text.ts";
import type { Gate } from "./plan/task.ts";
import { type Launch, runProcess } from "./process.ts";
import type { AgentSetting, Settings } from "./settings.ts";
import { ANSWER_SCHEMA, answerIn } from "./verdict.ts";

export type Role = "executor" | Gate;

export interface Question extends Pick<Launch, "cwd" | "env" | "signal"> {
  role: Role;
  task: string;
  attempt: number;
  model: string;
  prompt: string;
}

export function agentFor(settings: Settings, role: Role): AgentSetting {
  return role === "tech_review" ? settings.techReview : settings[role];
}

/** As it would be typed. */
export function commandText(command: string | string[]): string {
  return typeof command === "string"
    ? command
    : command.map((word) => (/^-[\w=.-]+$/.test(word) ? word : shellWord(word))).join(" ");
}

export async function askAgent(
  settings: Settings,
  { role, task, attempt, model, prompt, ...launch }: Question,
): Promise<Reply> {
  const agent = agentFor(settings, role);
  const job =
    role === "executor"
      ? { model, mayRun: settings.checks.map(commandText) }
      : { model, schema: ANSWER_SCHEMA };
  const { stdout, stderr, failure } = await runProcess({
    ...launch,
    command: "client" in agent ? [...HEADLESS[agent.client].command(job), ...agent.args] : agent.command,
    env: {
      ...launch.env,
      // A gate has the memory in its prompt, and changes nothing for the hooks to guard.
      ...("client" in agent && role !== "executor" ? { LEMBRA_OFF: "1" } : {}),
      LEMBRA_ROLE: role,
      LEMBRA_TASK: task,
      LEMBRA_MODEL: model,
      LEMBRA_ATTEMPT: String(attempt),
    },
    input: prompt,
    minutes: settings.timeoutMinutes,
  });
  const reply: Reply =
    "client" in agent
      ? HEADLESS[agent.client].read(stdout)
      : { text: stdout, answer: role === "executor" ? undefined : answerIn(stdout) };
  const said = (stdout !== "" && reply.failure) || stderr.trim().split("\n").slice(-3).join(" ");
  return failure ? { ...reply, failure: shorten(said ? `${failure}: ${said}` : failure, 600) } : reply;
}
