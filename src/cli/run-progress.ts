// A run as it goes, on standard error.
import type { RunEvent } from "../pipeline/events.ts";
import { MOST_ATTEMPTS } from "../pipeline/machine.ts";
import { isBlocker } from "../pipeline/verdict.ts";
import { printable } from "../workspace/text.ts";
import { paint } from "./output.ts";
import { commandLines, duration, findingText, spent } from "./run-report.ts";

const COLOURS = { done: "green", passed: "green", rejected: "yellow", failed: "red" } as const;

export function watchRun(): (event: RunEvent) => void {
  const { stderr } = process;
  const say = (text: string, style?: Parameters<typeof paint>[0]): void => {
    stderr.write(`${style ? paint(style, printable(text), stderr) : printable(text)}\n`);
  };
  let clock: NodeJS.Timeout | undefined;

  return (event) => {
    clearInterval(clock);
    if (clock) stderr.write("\r\u001B[K");
    clock = undefined;
    switch (event.type) {
      case "run-start":
        return say(["This run may start:", ...commandLines(event.commands)].join("\n  "), "dim");
      case "task-start":
        return say(`\n${event.task}  ${event.title}${event.resumed ? " (resumed)" : ""}`, "bold");
      case "step-start": {
        say(
          `  ${event.task} ${event.step}, attempt ${event.attempt} of ${MOST_ATTEMPTS}${event.model ? `, on ${event.model} (${event.why})` : ""}`,
        );
        const began = Date.now();
        if (stderr.isTTY)
          clock = setInterval(
            () => stderr.write(`\r\u001B[K    ${duration(Date.now() - began)}`),
            500,
          ).unref();
        return;
      }
      case "step-end":
        say(
          `    ${event.outcome} (${spent(event)})${event.cause ? `: ${event.cause}` : ""}`,
          COLOURS[event.outcome],
        );
        for (const finding of event.findings)
          say(`    ${findingText(finding)}`, isBlocker(finding) ? undefined : "dim");
        return;
      case "run-end":
        return say("");
    }
  };
}
