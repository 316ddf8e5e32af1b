import { Argument, type Command } from "@commander-js/extra-typings";
import { complete, SCRIPTS } from "../completion.ts";
import { caller } from "../output.ts";

const HOW = `
Add one of these to the shell's start-up file:
  eval "$(lembra completion bash)"
  eval "$(lembra completion zsh)"    # after compinit
  lembra completion fish | source`;

export function addCompletionCommand(program: Command): void {
  program
    .command("completion")
    .description("print a script that completes commands, flags, ids and squads on Tab")
    .addArgument(new Argument("<shell>").choices(Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[]))
    .argument("[word...]", "for the script's own use: the line so far, after --")
    .addHelpText("after", HOW)
    .action(async (shell, words) => {
      const lines = words.length > 0 ? await complete(program, words, caller()) : [SCRIPTS[shell]];
      process.stdout.write(lines.map((line) => `${line}\n`).join(""));
    });
}
