import type { Command } from "@commander-js/extra-typings";
import { CLIENT_NAMES } from "../../clients/clients.ts";
import { init, type SetupResult, uninstall } from "../../operations/setup.ts";
import { LembraError } from "../../workspace/error.ts";
import { listSome } from "../../workspace/text.ts";
import { ask, canAsk } from "../ask.ts";
import { collect, examples } from "../options.ts";
import { caller, type Lines, paint, print } from "../output.ts";
import { runImport } from "./exchange.ts";

export function addSetupCommands(program: Command): void {
  program
    .command("init")
    .description("set up this clone: the memory folder, hooks and agent commands")
    .option(
      "--client <name>",
      `${CLIENT_NAMES.join(", ")} or none (repeatable; default: those in use)`,
      collect,
    )
    .option("--mcp", "also register `lembra mcp` with them")
    .option("--dry-run", "list the changes, and make none")
    .addHelpText("after", examples("init", "init --client codex --client gemini", "init --client none --mcp"))
    .action(async (options) => {
      const result = await init(options, caller());
      print(options, result, ({ importable, ...setUp }) => [
        ...renderInit(setUp),
        importable.length > 0 &&
          `\nThis repository has instructions or decision records: ${listSome(importable, 3)}.\n\`lembra import\` brings them in; --dry-run shows what it would do.`,
      ]);
      if (
        result.importable.length > 0 &&
        !options.dryRun &&
        canAsk(options) &&
        (await ask("Import them now?"))
      )
        await runImport({});
    });

  program
    .command("uninstall")
    .description("remove the hooks and agent commands, and keep the memory")
    .option("--client <name>", `${CLIENT_NAMES.join(", ")} (repeatable; default: all)`, collect)
    .option("--dry-run", "list the changes, and make none")
    .addHelpText("after", examples("uninstall --dry-run"))
    .action(async (options) => {
      print(options, await uninstall(options, caller()), (result) => [
        ...changeLines(result),
        result.changes.length === 0 ? "There is no wiring to remove." : "The memory in .lembra/ is kept.",
      ]);
    });

  program
    .command("mcp")
    .description("serve the memory over MCP, on standard input and output")
    .action(async () => (await import("../../mcp/mcp.ts")).serveMcp(caller()));

  // Listed for its help. A call with its arguments never comes here: see lembra.ts.
  program
    .command("hook")
    .description("answer a client's hook: payload on standard input, answer on standard output")
    .argument("<client>", CLIENT_NAMES.join(", "))
    .argument("[event]", "for a payload that does not name its event")
    .action(() => {
      throw new LembraError("usage", "`hook` takes no flags.", "See `lembra hook --help`.");
    });
}

function changeLines({ changes, dryRun }: SetupResult): Lines {
  return changes.map(
    ({ action, path }) => `${paint("dim", dryRun ? `would ${action}` : `${action}d`)} ${path}`,
  );
}

function renderInit(result: Omit<Awaited<ReturnType<typeof init>>, "importable">): Lines {
  const { root, changes, trust, dryRun, warnings } = result;
  if (changes.length === 0) return [`lembra is already set up in ${root}.`];
  if (dryRun) return changeLines(result);
  const isShared = changes.some(({ path }) => !path.includes(".local."));
  return [
    ...changeLines(result),
    "",
    `lembra is set up in ${root}.`,
    ...trust.map(
      ({ title, step }) =>
        `${warnings.length === 0 ? `${title} gets the memory from its next session.` : `${title}:`} ${step}`,
    ),
    isShared && "Commit these files, and have each teammate run `lembra init` once in their clone.",
    isShared && "Record a rule: lembra rule 'Use pnpm, not npm' --why 'One lockfile.'",
  ];
}
