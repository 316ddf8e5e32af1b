import { Command } from "@commander-js/extra-typings";
import { description, version } from "../../package.json";
import { addBrowseCommands } from "./commands/browse.ts";
import { addCheckCommand } from "./commands/check.ts";
import { addCompletionCommand } from "./commands/completion.ts";
import { addEditCommand } from "./commands/edit.ts";
import { addExchangeCommands } from "./commands/exchange.ts";
import { addExplainCommands } from "./commands/explain.ts";
import { addLifecycleCommands } from "./commands/lifecycle.ts";
import { addLinearCommands } from "./commands/linear.ts";
import { addLinkCommands } from "./commands/link.ts";
import { addPanelCommand } from "./commands/panel.ts";
import { addRecordCommands } from "./commands/record.ts";
import { addRunCommand } from "./commands/run.ts";
import { addSetupCommands } from "./commands/setup.ts";
import { addSquadCommands } from "./commands/squad.ts";
import { addUpkeepCommands } from "./commands/upkeep.ts";

export function createProgram(): Command {
  const program = new Command("lembra")
    .description(description)
    .version(version)
    .helpCommand(false)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeErr: () => {} })
    .addHelpText("after", "\nA <ref> is an item's id, the start of its id, or part of its title.");

  program.commandsGroup("Record:");
  addRecordCommands(program);
  addExchangeCommands(program);
  program.commandsGroup("Change:");
  addEditCommand(program);
  addLifecycleCommands(program);
  addLinkCommands(program);
  program.commandsGroup("Look:");
  addBrowseCommands(program);
  addExplainCommands(program);
  addPanelCommand(program);
  program.commandsGroup("Check:");
  addCheckCommand(program);
  addUpkeepCommands(program);
  program.commandsGroup("Organise:");
  addSquadCommands(program);
  addLinearCommands(program);
  addRunCommand(program);
  program.commandsGroup("Set up:");
  addSetupCommands(program);
  addCompletionCommand(program);

  for (const command of program.commands.flatMap((one) => (one.commands.length > 0 ? one.commands : one))) {
    if (!["completion", "hook", "mcp", "panel"].includes(command.name()))
      command.option("--json", "print the result as JSON");
  }
  return program.helpCommand("help [command]", "show a command's flags and examples");
}
