import * as z from "zod";
import { agentSessionOf } from "../clients/translators.ts";
import { itemPath, newId } from "../memory/file/naming.ts";
import { KINDS } from "../memory/item.ts";
import { endReplaced, firstStatus } from "../memory/lifecycle.ts";
import { addLink } from "../memory/links.ts";
import { findItem } from "../memory/reference.ts";
import { similarItems } from "../memory/search/similar.ts";
import { LembraError } from "../workspace/error.ts";
import { git } from "../workspace/git.ts";
import { changeMemory } from "./access.ts";
import { itemInput, scopeOf, title, unmatchedEntries, validatePatterns } from "./item-input.ts";
import { oneOf, operation, refuseBoth } from "./operation.ts";
import { sessionFiles } from "./session-files.ts";

const input = z.object({
  ...itemInput,
  kind: oneOf(KINDS),
  title,
  replaces: z.array(z.string()).default([]),
  propose: z.boolean().default(false),
});

export const record = operation(input, (request, caller) => {
  const { kind } = request;
  refuseBoth("--file", "--global", request.files?.length && request.global);
  validatePatterns(kind, request);
  if (kind === "concern" && request.propose) {
    throw new LembraError("usage", "A concern cannot be a proposal.", "Leave out --propose.");
  }
  const session = agentSessionOf(caller.env);
  const confidence = request.confidence ?? (session === undefined ? "explicit" : "inferred");
  const author = git(caller.cwd, "config", "user.name") || undefined;

  return changeMemory(caller, (draft, access) => {
    const { root, index } = access;
    const replaces = request.replaces.map((reference) => findItem(index, reference));
    const isUnscoped = !request.files?.length && !request.except?.length && !request.global;
    const edited = kind === "decision" && session && isUnscoped ? sessionFiles(access, session) : [];
    const id = newId((candidate) => draft.withId(candidate).length > 0);

    let item = draft.create(itemPath(id, request.title, kind), {
      id,
      kind,
      status: firstStatus(kind, confidence, request.propose),
      files: edited.length > 0 ? edited : scopeOf(root, caller.cwd, request.files),
      except: scopeOf(root, caller.cwd, request.except),
      forbid: request.forbid,
      forbidCommand: request.forbidCommand,
      ignoreCase: request.ignoreCase,
      enforce: request.warn ? "warn" : undefined,
      confidence,
      origin: session === undefined ? "cli" : "agent",
      author,
      created: today(),
      title: request.title,
      why: request.why,
    });
    for (const old of replaces) item = addLink(draft, item, "replaces", old);
    return {
      item,
      replaced: endReplaced(draft, item),
      similar: similarItems(index, item.title).filter(
        ({ path }) => !replaces.some((old) => old.path === path),
      ),
      tiedToEdits: edited.length > 0,
      unmatched: edited.length > 0 ? [] : unmatchedEntries(root, item),
    };
  });
});

/** The date where the user is, not in UTC. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
