import { isDeepStrictEqual } from "node:util";
import type { Revision } from "../memory/file/serialize.ts";
import { fileOf } from "../memory/imported.ts";
import { hasEnded, type Imported, type Item } from "../memory/item.ts";
import type { Incoming, Reading } from "./types.ts";

/** What to do about one source. */
export type Step =
  | { action: "create"; source: string; revision: Revision & { id: string; kind: string; title: string } }
  | { action: "update" | "retire" | "keep"; source: string; revision: Revision; item: Item };

/**
 * Compares three things: what a source says now, what it said when it was last read (`imported`), and the item.
 * Only what changed at the source is carried over, so what people set in lembra stays. Pure.
 */
export function planSync(
  { items, skipped }: Reading,
  known: Item[],
  idOf: (source: string) => string,
): Step[] {
  const bySource = new Map(known.map((item) => [item.source, item]));
  const steps = items.map((incoming): Step => {
    const { source, kind, title, why, files, except, status, created } = incoming;
    const imported = importedOf(incoming, idOf);
    const item = bySource.get(source);
    if (item) {
      const isSame = isDeepStrictEqual(item.imported, imported);
      return {
        action: isSame ? "keep" : "update",
        source,
        item,
        revision: isSame ? {} : revisionOf(item, incoming, imported),
      };
    }
    const links = { replaces: imported.replaces ?? [] };
    return {
      action: "create",
      source,
      revision: {
        id: idOf(source),
        kind,
        status,
        files,
        except,
        origin: "import",
        created,
        links,
        source,
        imported,
        title,
        why,
      },
    };
  });

  const present = new Set(items.map(({ source }) => source));
  const unreadable = new Set(
    skipped.filter(({ reason }) => reason === "unreadable").map(({ source }) => source),
  );
  for (const item of known) {
    const { source = "", imported } = item;
    const isOutOfSight = unreadable.has(fileOf(source)) || unreadable.has(imported?.via ?? "");
    // One that people have retired stays theirs, and so does one that they brought back after it left.
    if (!imported || present.has(source) || isOutOfSight || hasEnded(item) || imported.status === "obsolete")
      continue;
    steps.push({
      action: "retire",
      source,
      item,
      revision: { status: "obsolete", imported: { ...imported, status: "obsolete" } },
    });
  }
  return steps;
}

function importedOf(
  { hash, status, files, except, replaces = [], via }: Incoming,
  idOf: (source: string) => string,
): Imported {
  const optional = Object.entries({ files, except, replaces: replaces.map(idOf), via }).filter(
    ([, value]) => value?.length,
  );
  return { hash, status, ...Object.fromEntries(optional) };
}

function revisionOf(item: Item, incoming: Incoming, now: Imported): Revision {
  const last = item.imported ?? { hash: "", status: item.status, files: item.files, except: item.except };
  const follow = (field: "files" | "except"): string[] | undefined =>
    isDeepStrictEqual(item[field], last[field] ?? []) ? incoming[field] : undefined;
  const [before, after] = [last.replaces ?? [], now.replaces ?? []];
  const kept = (item.links.replaces ?? []).filter((id) => after.includes(id) || !before.includes(id));
  const replaces = [...new Set([...kept, ...after.filter((id) => !before.includes(id))])];
  // A source that ends takes its item along, even one that people confirmed.
  const followsStatus =
    now.status !== last.status && (item.status === last.status || now.status === "obsolete");
  const { title, why, created } = incoming;
  return {
    ...(now.hash === last.hash ? {} : { title, why, created }),
    files: follow("files"),
    except: follow("except"),
    status: followsStatus ? now.status : undefined,
    links: isDeepStrictEqual(replaces, item.links.replaces ?? []) ? undefined : { ...item.links, replaces },
    imported: now,
  };
}
