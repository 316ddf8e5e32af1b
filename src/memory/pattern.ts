import { LembraError } from "../workspace/error.ts";
import { shorten } from "../workspace/text.ts";
import { LIMITS } from "./item.ts";

/** Compiles an entry of `forbid` or `forbidCommand`, or says why it cannot be one. */
export function compilePattern(pattern: string, ignoreCase: boolean): RegExp {
  const shown = shorten(pattern.replaceAll("\b", "\\b"), 80);
  if (pattern.length > LIMITS.pattern) {
    const message = `The pattern ${shown} is longer than ${LIMITS.pattern} characters.`;
    throw new LembraError("limit", message, "Split it into several patterns.");
  }
  if (pattern.includes("\b")) {
    const message = `In the pattern ${shown}, double quotes turned \\b into a backspace.`;
    throw new LembraError("invalid", message, "Put the pattern in single quotes.");
  }
  let regex: RegExp;
  try {
    regex = new RegExp(pattern, ignoreCase ? "gmi" : "gm");
  } catch (error) {
    const cause = (error as Error).message.split(": ").at(-1);
    const hint = "Write a JavaScript regular expression, with a backslash before a literal ( [ . * + or ?.";
    throw new LembraError("invalid", `The pattern ${shown} is not valid: ${cause}.`, hint);
  }
  return regex;
}
