// The operations that change which squads there are.
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { mapChanges, readMap } from "../linear/map.ts";
import { ownerNamed } from "../linear/owner.ts";
import { itemsLinkingTo, selectItems } from "../memory/index/queries.ts";
import { readAnswers } from "../squads/create/answers.ts";
import { memberFolder, squadFiles } from "../squads/create/files.ts";
import { knownOf, manualNameFor, placeFor } from "../squads/create/place.ts";
import { QUESTION_KEYS, WORDS } from "../squads/create/words.ts";
import { requireSquad } from "../squads/reference.ts";
import { rollUp } from "../squads/rollup.ts";
import { openStates } from "../squads/state/files.ts";
import { readSection } from "../squads/state/read.ts";
import { statusLine, statusOf } from "../squads/status.ts";
import type { Language } from "../workspace/config.ts";
import { LembraError } from "../workspace/error.ts";
import { isWithin, realPath } from "../workspace/root.ts";
import { shellWord, shorten } from "../workspace/text.ts";
import { ARCHIVE, chainOf, inFolder, inTreeOrder, squadName, type Tree } from "../workspace/tree.ts";
import { applyChanges, removeEmptyParents } from "../workspace/write.ts";
import { changeMemory, changeStates, indexChange, readStates, statesOf } from "./access.ts";
import { refreshCommands } from "./agent-commands.ts";
import { createItem } from "./new-item.ts";
import { operation } from "./operation.ts";

const MOST_PROJECTS = 30;

function grown(tree: Tree, base: string, added: string[]): Tree {
  return { base, squads: inTreeOrder([...new Set([...tree.squads, ...added])]) };
}

const ARCHIVED: Record<Language, { title(name: string): string; why(to: string, status: string): string }> = {
  en: {
    title: (name) => `The squad ${name} is archived`,
    why: (to, status) => `Its files are in ${to}. Its last status: ${status}`,
  },
  pt: {
    title: (name) => `O squad ${name} foi arquivado`,
    why: (to, status) => `Seus arquivos estão em ${to}. Último status: ${status}`,
  },
};

/** The first half of creating a squad: what is known, and what to ask its owner. It writes nothing. */
export const squadQuestions = operation(z.object({ path: z.string() }), ({ path }, caller) =>
  readStates(caller, ({ tree }, { root, config }) => {
    const { base, squad } = placeFor(root, tree, config, caller.cwd, path);
    const states = openStates(root, grown(tree, base, [squad]), config.language);
    const known = knownOf(root, states, squad);
    if (readSection(states.textOf(squad), "L3") !== "" && tree.squads.includes(squad)) {
      throw new LembraError(
        "invalid",
        `The squad ${known.name} already exists.`,
        `Open it with \`lembra squad open ${shellWord(known.name)}\`.`,
      );
    }
    const projects = readMap(root).map(({ name, squad: owner }) => ({
      name: shorten(name, 60),
      squad: shorten(owner, 60),
    }));
    return {
      known: {
        ...known,
        projects: projects.slice(0, MOST_PROJECTS),
        moreProjects: Math.max(0, projects.length - MOST_PROJECTS),
      },
      questions: QUESTION_KEYS.map((key, at) => ({
        number: at + 1,
        key,
        text: WORDS[config.language].questions[key],
      })),
    };
  }),
);

export const createSquad = operation(
  z.object({ path: z.string(), answers: z.unknown() }),
  async (request, caller) => {
    const answers = readAnswers(request.answers);
    const { written, ...result } = await changeStates(caller, ({ tree: before }, { root, config }) => {
      const { base, squad } = placeFor(root, before, config, caller.cwd, request.path);
      const members = answers.members
        .filter(({ as }) => as === "squad")
        .map((member) => memberFolder(squad, member));
      const tree = grown(before, base, [squad, ...members]);
      const states = openStates(root, tree, config.language);
      const setting = {
        root,
        states,
        manual: manualNameFor(root, before, squad),
        words: WORDS[config.language],
      };
      const files = squadFiles(setting, squad, answers);
      const { faults } = rollUp(states, chainOf(tree, squad));
      // The manual last, since it is what makes the folder a squad.
      const changes = [...states.changes(), ...files.toReversed()];
      applyChanges(root, changes);
      return {
        squad: { name: squadName(tree, squad), path: squad },
        hasProjects: answers.linearProjects !== "",
        written: changes.map(({ path }) => path).sort(),
        warnings: faults,
      };
    });
    await indexChange(caller);
    return { ...result, changed: [...written, ...refreshCommands(caller)] };
  },
);

export const archiveSquad = operation(
  z.object({ path: z.string(), why: z.string().optional() }),
  async ({ path, why }, caller) => {
    const result = await changeMemory(caller, (draft, access) => {
      const { root, index, config } = access;
      const before = statesOf(access);
      const squad = requireSquad(root, before.tree, caller.cwd, path);
      const name = squadName(before.tree, squad);
      const to = freePlace(root, inFolder(before.tree.base ?? "", `${ARCHIVE}/${name}`));
      const isLeaving = (other = ""): boolean => isWithin(squad, other);
      const tree = { ...before.tree, squads: before.tree.squads.filter((other) => !isLeaving(other)) };

      const states = openStates(root, tree, config.language);
      const above = chainOf(tree, squad);
      const { faults } = rollUp(states, above);
      const mappings = readMap(root);
      const unmapped = mappings.filter((mapping) => isLeaving(ownerNamed(before.tree, mapping.squad)));
      const changes = [
        ...mapChanges(
          root,
          mappings.filter((mapping) => !unmapped.includes(mapping)),
        ),
        ...states.changes(),
      ];
      const words = ARCHIVED[config.language];
      const item = createItem(draft, access, caller, above.at(-1) ?? "", {
        kind: "decision",
        status: "active",
        confidence: "explicit",
        title: words.title(shorten(name, 200)),
        why: [why?.trim(), words.why(to, statusLine(statusOf(before, squad)))].filter(Boolean).join("\n\n"),
      });
      const dangling = selectItems(index, "squad IS NOT NULL")
        .filter((one) => isLeaving(one.squad))
        .flatMap(({ id }) =>
          itemsLinkingTo(index, id)
            .filter((other) => !isLeaving(other.squad))
            .map((other) => ({
              file: other.path,
              message: `It links to ${id}, which is now archived.`,
              hint: "`lembra doctor` shows how to remove the link.",
            })),
        );

      mkdirSync(dirname(join(root, to)), { recursive: true });
      renameSync(join(root, squad), join(root, to));
      removeEmptyParents(root, squad);
      applyChanges(root, changes);
      return {
        squad: { name, path: squad },
        to,
        unmapped,
        item,
        changed: changes.map((change) => change.path),
        warnings: [...faults, ...dangling],
      };
    });
    return { ...result, changed: [...result.changed, ...refreshCommands(caller)] };
  },
);

/** An earlier squad of the same name keeps its place in the archive. */
function freePlace(root: string, path: string): string {
  if (realPath(join(root, path)) !== join(root, path))
    throw new LembraError(
      "invalid",
      `${path} lies behind a symbolic link.`,
      "Put a real folder in its place.",
    );
  let free = path;
  for (let count = 2; existsSync(join(root, free)); count++) free = `${path}-${count}`;
  return free;
}
