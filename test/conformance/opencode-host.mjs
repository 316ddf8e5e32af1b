// Stands in for OpenCode around the plugin in the working directory: one call in, and one result out, a line.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { Lembra } = await import(
  `data:text/javascript,${encodeURIComponent(readFileSync(".opencode/plugins/lembra.js", "utf8"))}`
);
let prompted;
const client = {
  tui: { showToast: async () => {} },
  session: {
    async prompt({ body }) {
      prompted = body.parts[0].text;
    },
  },
};
const hooks = await Lembra({ directory: process.cwd(), worktree: process.cwd(), client });

for await (const line of createInterface({ input: process.stdin })) {
  const [name, input, output] = JSON.parse(line);
  prompted = undefined;
  const error = await hooks[name](input, output).then(
    () => undefined,
    ({ message }) => message,
  );
  console.log(JSON.stringify({ output, error, prompted }));
}
