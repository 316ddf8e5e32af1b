import { homedir } from "node:os";
import { forEachChild, parse, type SyntaxNode } from "unbash";
import { commandOf, redirectionsOf, type SimpleCommand, type State, scriptOf } from "./command.ts";
import { pathsOf, wordOf } from "./words.ts";

const DEEPEST_SCRIPT = 4;
const MOST_LOOP_TURNS = 20;

/** Every simple command of a shell line, in order: in pipelines, substitutions, loops and `sh -c` too. */
export function simpleCommands(line: string, cwd: string): SimpleCommand[] {
  const found: SimpleCommand[] = [];
  const left: State["cwd"][] = [];

  const visit = (node: SyntaxNode, state: State): void => {
    const children = (inner: State): void => forEachChild(node, (child) => visit(child, inner));
    switch (node.type) {
      case "Subshell":
        children({ ...state });
        return;
      case "CommandExpansion":
      case "ProcessSubstitution":
        children({ ...state, around: { outputs: [] } });
        return;
      case "Redirected": {
        const { input, outputs } = redirectionsOf(node.redirects, state);
        // The file is opened once, and each command inside adds to it.
        found.push({ program: ":", args: [], forms: [], cwd: state.cwd, outputs });
        children({ ...state, around: { input, outputs: outputs.map((one) => ({ ...one, appends: true })) } });
        return;
      }
      case "Pipeline": {
        let { input } = state.around;
        for (const [at, command] of node.commands.entries()) {
          const isLast = at === node.commands.length - 1;
          const inner = { ...state, around: { input, outputs: isLast ? state.around.outputs : [] } };
          visit(command, node.commands.length > 1 ? inner : state);
          input = found.at(-1);
        }
        return;
      }
      case "For": {
        for (const word of node.wordlist ?? []) visit(word, state);
        const words = (node.wordlist ?? []).map((word) => wordOf(word, state.variables));
        const values = words
          .filter(({ isKnown }) => isKnown)
          .flatMap((word) => (word.isGlob ? pathsOf(word, state.cwd) : word.value));
        state.variables.delete(node.name.value);
        // Only the outer loops are unrolled, or nesting would multiply the work.
        const turns = values.slice(0, state.depth > 1 ? 0 : MOST_LOOP_TURNS);
        if (turns.length === 0) visit(node.body, state);
        for (const value of turns) {
          state.variables.set(node.name.value, value);
          visit(node.body, { ...state, depth: state.depth + 1 });
        }
        return;
      }
      case "Command": {
        children(state);
        const command = commandOf(node, state);
        found.push(command);
        if (command.program === "pushd") left.push(state.cwd);
        if (command.program === "popd") state.cwd = left.pop();
        if (command.program === "cd" || command.program === "pushd") {
          const target = command.args.find(({ value }) => !/^-./.test(value));
          state.cwd = target && target.value !== "-" ? pathsOf(target, state.cwd)[0] : undefined;
        }
        const script = scriptOf(command);
        if (script && state.depth < DEEPEST_SCRIPT)
          visit(parse(script), { ...state, depth: state.depth + 1 });
        return;
      }
      default:
        children(state);
    }
  };

  visit(parse(line), { cwd, variables: new Map([["HOME", homedir()]]), around: { outputs: [] }, depth: 0 });
  return found;
}
