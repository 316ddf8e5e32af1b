import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";

export async function connect(repo) {
  const client = new Client({ name: "test", version: "1" });
  // Through `env -i`, since the transport adds some of this process's variables.
  const variables = Object.entries(repo.sandbox.env).map((pair) => pair.join("="));
  await client.connect(
    new StdioClientTransport({
      command: join(repo.sandbox.env.PATH, "env"),
      args: ["-i", ...variables, "lembra", "mcp"],
      cwd: repo.root,
    }),
  );
  onTestFinished(() => client.close());
  const call = async (name, args) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    expect(content[0].text.length).toBeLessThanOrEqual(9500);
    return isError ? `Error: ${content[0].text}` : content[0].text;
  };
  return { client, call };
}
