import { once } from "node:events";

/** Starts `lembra panel`, and returns the address that it prints. It ends with the test. */
export async function startPanel(repo, program = "lembra", options = {}) {
  const running = repo.start(program, ["panel", "--no-open"], options);
  const failed = running.then(({ stderr }) => [`The panel ended: ${stderr}`]);
  const [line] = await Promise.race([once(running.child.stdout, "data"), failed]);
  return { url: new URL(line.trim()), child: running.child };
}
