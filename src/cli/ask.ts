import { confirm } from "@clack/prompts";
import { printable } from "./output.ts";

export function canAsk(options: object): boolean {
  return !("json" in options) && process.stdin.isTTY && process.stdout.isTTY;
}

/** No, unless the user says yes. */
export async function ask(question: string): Promise<boolean> {
  return (await confirm({ message: printable(question), initialValue: false })) === true;
}
