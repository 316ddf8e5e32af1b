import { spawn } from "node:child_process";
import { join } from "node:path";
import type { Command } from "@commander-js/extra-typings";
import { LembraError } from "../../workspace/error.ts";
import { examples } from "../options.ts";
import { caller } from "../output.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

export function addPanelCommand(program: Command): void {
  program
    .command("panel")
    .description("see and curate the memory in a browser")
    .option("--port <number>", "the port on 127.0.0.1 (default: any free one)")
    .option("--no-open", "only print the address")
    .addHelpText("after", examples("panel --port 4141 --no-open"))
    .action(async ({ port = "0", open }) => {
      if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535)
        throw new LembraError("usage", `"${port}" is not a port.`, "Give a number up to 65535.");
      // No other command should pay for loading a web server.
      const { startServer } = await import("../../server/server.ts");
      const url = await startServer(caller(), Number(port), join(__dirname, "panel"));
      process.stdout.write(`${url}\n`);
      process.stderr.write(
        "The panel is at this address until you press Ctrl-C. Whoever has the address can change the memory.\n",
      );
      // Where there is no browser to open, the printed address will do.
      if (open)
        spawn(OPENERS[process.platform] ?? "xdg-open", [url], { detached: true, stdio: "ignore" })
          .on("error", () => {})
          .unref();
    });
}
