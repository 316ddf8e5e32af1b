import { basename } from "node:path";
import type { Command, Redirection } from "unbash";
import { type Variables, type Word, wordOf } from "./words.ts";

/** Programs that run the rest of their line, each with the flags that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    sudo: "-u -g",
    env: "-u -C",
    command: "",
    exec: "",
    nohup: "",
    time: "",
    nice: "-n",
    timeout: "-s -k",
    xargs: "-I -n -P -d -L",
  }),
);

export interface SimpleCommand {
  /** The program's name, without its folder and without wrappers such as `sudo`. */
  program: string;
  args: Word[];
  /** The whole command and then the same without each wrapper, outermost first. */
  forms: Word[][];
  /** Unknown after a `cd` to somewhere that cannot be told. */
  cwd: string | undefined;
  /** What it is given on standard input: a heredoc's text, a file, or another command's output. */
  input?: string | Word | SimpleCommand;
  outputs: { target: Word; appends: boolean; isStdout: boolean }[];
}

/** Where the line has got to. */
export interface State {
  cwd: string | undefined;
  variables: Variables;
  /** The redirections of the compound commands around this one. */
  around: Pick<SimpleCommand, "input" | "outputs">;
  depth: number;
}

export function commandOf(node: Command, state: State): SimpleCommand {
  const { variables, cwd } = state;
  if (cwd === undefined) variables.delete("PWD");
  else variables.set("PWD", cwd);
  for (const part of node.name ? node.args : node.prefix) {
    if (part.type !== "Assignment") continue;
    const word = part.value.type === "Word" ? wordOf(part.value, variables) : undefined;
    if (word?.isKnown) variables.set(part.name, word.value);
    else variables.delete(part.name);
  }
  const words = [...(node.name ? [node.name] : []), ...node.args].map((word) =>
    wordOf(word.type === "Word" ? word : { value: word.text }, variables),
  );
  const forms = words.length > 0 ? [words] : [];
  for (let inner = unwrap(words); inner.length > 0; inner = unwrap(inner)) forms.push(inner);
  const [name, ...args] = forms.at(-1) ?? [];
  return {
    program: basename(name?.value ?? ":"),
    args,
    forms,
    cwd,
    ...redirectionsOf(node.redirects, state),
  };
}

/** The command that a wrapper runs, or nothing if the words are not a wrapper's. */
function unwrap([name, ...args]: Word[]): Word[] {
  const program = basename(name?.value ?? "");
  if (program === "find") {
    const start = args.findIndex(({ value }) => /^-exec(dir)?$/.test(value));
    return start < 0 ? [] : args.slice(start + 1).filter(({ value }) => !/^(\{\}|;|\+)$/.test(value));
  }
  const valued = WRAPPERS.get(program)?.split(" ");
  if (!valued || (program === "command" && /^-[vV]/.test(args[0]?.value ?? ""))) return [];
  const start = args.findIndex(
    ({ value }, at) => !/^(-|\w+=|\d+[smhd]?$)/.test(value) && !valued.includes(args[at - 1]?.value ?? " "),
  );
  return start < 0 ? [] : args.slice(start);
}

/** The text that a command runs as a shell script of its own. */
export function scriptOf({ program, args, input }: SimpleCommand): string | undefined {
  if (program === "eval") return args.map(({ value }) => value).join(" ");
  if (!/^(ba|z|da)?sh$/.test(program)) return undefined;
  const flag = args.findIndex(({ value }) => /^-\w*c$/.test(value));
  if (flag >= 0) return args[flag + 1]?.value;
  return typeof input === "string" ? input : undefined;
}

export function redirectionsOf(
  redirects: readonly Redirection[],
  { variables, around }: State,
): State["around"] {
  let { input } = around;
  const outputs: SimpleCommand["outputs"] = [];
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") {
      const { value } = wordOf({ value: redirect.body.text, parts: redirect.body.parts }, variables);
      input = redirect.operator === "<<-" ? value.replace(/^\t+/gm, "") : value;
    } else if (redirect.target) {
      const target = wordOf(redirect.target, variables);
      const { operator, descriptor } = redirect;
      if (operator === "<<<") input = `${target.value}\n`;
      else if (operator === "<") input = target;
      else if (operator.includes(">") && !(operator === ">&" && /^(\d+|-)$/.test(target.value))) {
        const isStdout =
          descriptor === undefined || (descriptor.type === "FileDescriptor" && descriptor.value === 1);
        outputs.push({ target, appends: operator.endsWith(">>") || operator === "<>", isStdout });
      }
    }
  }
  return {
    input,
    outputs: outputs.some(({ isStdout }) => isStdout) ? outputs : [...outputs, ...around.outputs],
  };
}
