import { join } from "node:path";
import { type Fault, inFile, toFault } from "../../workspace/error.ts";
import { isIgnored } from "../../workspace/git.ts";
import { readTextIfPresent } from "../../workspace/read.ts";
import { LOCAL_DIR } from "../../workspace/root.ts";
import type { FileChange } from "../../workspace/write.ts";
import { type Installer, RUN_INIT, type Wiring } from "../client.ts";
import { type AgentCommands, COMMAND_NAMES } from "../commands/commands.ts";
import { addHooks, type Emptied, hasOurHooks, removeHooks } from "../hook-settings.ts";
import { addIgnore, removeIgnore } from "../ignore-file.ts";
import { asWritten, isUntouched, sign } from "../signed-file.ts";
import { HOOK_GROUPS } from "./hooks.ts";
import { settingsFaults } from "./settings-faults.ts";

const SHARED = ".claude/settings.json";
/** The only project settings that the client reads when it starts in a subfolder. At the root it reads both, and runs identical commands once. */
const LOCAL = ".claude/settings.local.json";
const COMMANDS = COMMAND_NAMES.map((name) => ({ name, path: `.claude/commands/lembra/${name}.md` }));
/** In a memo, this says that `init` made the file. */
const CREATED = "(created)";

const read = (root: string, path: string): string | undefined =>
  inFile(path, () => readTextIfPresent(join(root, path)));
const memoOf = (settings: string): string => `${LOCAL_DIR}/before-init/${settings.slice(1)}`;

function emptiedIn(root: string, settings: string): Emptied {
  return inFile(memoOf(settings), () => JSON.parse(read(root, memoOf(settings)) ?? "{}"));
}

function wireSettings(root: string, path: string): Wiring {
  const before = read(root, path);
  const { text, emptied } = inFile(path, () => addHooks(before, HOOK_GROUPS));
  const changes: FileChange[] = text === before ? [] : [{ path, text }];
  if (path === LOCAL && before === undefined) emptied[CREATED] = "";
  if (Object.keys(emptied).length > 0) {
    changes.unshift({ path: memoOf(path), text: JSON.stringify({ ...emptiedIn(root, path), ...emptied }) });
  }
  return { changes, faults: settingsFaults(path, text) };
}

function placeCommands(root: string, commands: AgentCommands): FileChange[] {
  return COMMANDS.flatMap(({ name, path }) => {
    const [present, wanted] = [read(root, path), commands[name]];
    const text = wanted === undefined ? null : sign(wanted);
    const isDue = present === undefined ? text !== null : isUntouched(present) && asWritten(present) !== text;
    return isDue ? { path, text } : [];
  });
}

function install(root: string, commands: AgentCommands): Wiring {
  const settings = [SHARED, LOCAL].map((path) => wireSettings(root, path));
  return {
    changes: [
      ...addIgnore(root, LOCAL),
      ...settings.flatMap(({ changes }) => changes),
      ...placeCommands(root, commands),
    ],
    faults: settings.flatMap(({ faults }) => faults),
    remarks: isIgnored(root, SHARED)
      ? [
          {
            file: SHARED,
            message: "Git ignores it, so teammates get the hooks only from their own `lembra init`.",
            hint: "To share them, stop ignoring it.",
          },
        ]
      : [],
  };
}

function uninstall(root: string): Wiring {
  const changes: FileChange[] = [];
  const faults: Fault[] = [];
  for (const path of [SHARED, LOCAL]) {
    const before = read(root, path) ?? "";
    const text = inFile(path, () => removeHooks(before, emptiedIn(root, path)));
    if (text !== before) changes.push({ path, text }, { path: memoOf(path), text: null });
  }
  for (const { path } of COMMANDS) {
    const present = read(root, path);
    if (present === undefined) continue;
    if (isUntouched(present)) changes.push({ path, text: null });
    else
      faults.push({
        file: path,
        message: "It holds your own text, so it was kept.",
        hint: "Delete it if you wish.",
      });
  }
  // Settings that the user has put in a file that we made were written in the belief that git ignores it.
  const staysPrivate =
    CREATED in emptiedIn(root, LOCAL) && changes.some(({ path, text }) => path === LOCAL && text !== null);
  return { changes: staysPrivate ? changes : [...changes, ...removeIgnore(root, LOCAL)], faults };
}

function inspect(root: string, commands: AgentCommands): Fault[] {
  try {
    const { changes, faults } = install(root, commands);
    const pending = changes.filter(({ path }) => !path.startsWith(LOCAL_DIR));
    return [
      ...pending.map(({ path }) => ({ file: path, message: lackOf(root, path), hint: RUN_INIT })),
      ...faults,
    ];
  } catch (error) {
    return [toFault(SHARED, error)];
  }
}

function lackOf(root: string, path: string): string {
  const present = read(root, path);
  if (path.endsWith(".gitignore")) return `It does not keep ${LOCAL} out of git.`;
  if (path !== SHARED && path !== LOCAL)
    return present === undefined ? "It is missing." : "It is out of date.";
  if (hasOurHooks(present ?? "")) return "Some of lembra's hooks are missing or out of date.";
  return path === LOCAL
    ? "lembra's hooks are missing, so a session that starts in a subfolder gets no memory."
    : "lembra's hooks are missing, so teammates' sessions get no memory.";
}

function isWired(root: string): boolean {
  const mentionsHook = (path: string): boolean => {
    try {
      return read(root, path)?.includes("exec lembra hook claude") ?? false;
    } catch {
      // It may well be ours, and `inspect` names the fault.
      return true;
    }
  };
  return (
    [SHARED, LOCAL].some(mentionsHook) || COMMANDS.some(({ path }) => isUntouched(read(root, path) ?? ""))
  );
}

export const claudeInstaller: Installer = {
  title: "Claude Code",
  isWired,
  install,
  placeCommands,
  uninstall,
  inspect,
};
