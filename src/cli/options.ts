/** Gathers a flag that may be repeated. `false` is what its --no- form leaves. */
export function collect(value: string, previous: string[] | false | undefined): string[] {
  return [...(previous || []), value];
}

export function examples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? "s" : ""}:\n${commands.map((command) => `  lembra ${command}`).join("\n")}`;
}
