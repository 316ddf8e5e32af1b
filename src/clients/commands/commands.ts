import concern from "./concern.md";
import decision from "./decision.md";
import memoryCheck from "./memory-check.md";
import resolve from "./resolve.md";
import rule from "./rule.md";

/** The commands that a user gives an agent, such as /lembra:rule. */
export const AGENT_COMMANDS: Record<string, string> = {
  rule,
  decision,
  concern,
  resolve,
  "memory-check": memoryCheck,
};
