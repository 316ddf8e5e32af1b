import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { pulse } from "../operations/observe.ts";
import type { Caller } from "../operations/operation.ts";
import { requireWorkspace } from "../workspace/config.ts";
import { LembraError } from "../workspace/error.ts";
import { createApp } from "./app.ts";

/** Serves the panel on loopback, and returns its address. Port 0 is any free one. */
export async function startServer({ cwd, env }: Caller, port: number, pages: string): Promise<string> {
  // Whoever uses the panel is a person, even if an agent's shell started it.
  const caller: Caller = { cwd: requireWorkspace(cwd), env: { PATH: env.PATH }, origin: "panel" };
  // Indexes first, so that the first page does not wait for it.
  await pulse({}, caller);

  const token = randomBytes(24).toString("hex");
  const portOf = (): number => (server.address() as AddressInfo).port;
  const server = createAdaptorServer({ fetch: createApp(caller, token, pages, portOf).fetch });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    throw new LembraError("busy", `Port ${port} is in use.`, "Name another, or leave out --port.");
  }
  return `http://127.0.0.1:${portOf()}/?token=${token}`;
}
