import { isDeepStrictEqual } from "node:util";
import { isLembraError, LembraError } from "../workspace/error.ts";
import type { FileChange } from "../workspace/write.ts";
import { loadItemText, refuseOversize } from "./file/load.ts";
import { parseItem } from "./file/parse.ts";
import { newItemText, type Revision, reviseItemText } from "./file/serialize.ts";
import { itemsLinkingTo, itemsWithId } from "./index/queries.ts";
import type { Memory } from "./index/schema.ts";
import type { Item } from "./item.ts";

/** Changes to items, gathered in memory, so that nothing is written unless all of them are valid. */
export interface Draft {
  create(path: string, fields: Revision & { title: string }): Item;
  revise(item: Item, revision: Revision): Item;
  /** Writes the id into a file that takes it from its name, so that links survive a rename. */
  pinId(item: Item): void;
  remove(item: Item): void;
  /** The item as the draft has it now. */
  current(item: Item): Item;
  withId(id: string): Item[];
  linkingTo(id: string): Item[];
  /** In the order that files were first touched. */
  changes(): FileChange[];
}

/** Only new text is searched for credentials, so that an item which holds one can still be mended or retired. */
export async function openDraft({ root, index }: Memory): Promise<Draft> {
  const { refuseCredentials } = await import("./credentials.ts");
  const drafted = new Map<string, { text: string | null; item: Item }>();
  const current = (item: Item): Item => drafted.get(item.path)?.item ?? item;
  const textOf = ({ path }: Item): string => drafted.get(path)?.text ?? loadItemText(root, path);

  const put = (path: string, text: string): Item => {
    try {
      refuseOversize(Buffer.byteLength(text));
      const { item } = parseItem(path, text);
      drafted.set(path, { text, item });
      return item;
    } catch (error) {
      if (!isLembraError(error)) throw error;
      throw new LembraError(error.code, `The item was not saved. ${error.message}`, error.hint);
    }
  };

  return {
    create(path, fields) {
      refuseCredentials(fields);
      return put(path, newItemText(fields));
    },
    revise(item, revision) {
      const now = current(item);
      const differing = Object.entries(revision).filter(
        ([key, value]) => value !== undefined && !isDeepStrictEqual(value, now[key as keyof Item]),
      );
      if (differing.length === 0) return now;
      refuseCredentials(differing);
      return put(item.path, reviseItemText(textOf(item), Object.fromEntries(differing)));
    },
    pinId(item) {
      const text = textOf(item);
      const hasOwnId = parseItem("", text).item.id === item.id;
      if (!hasOwnId) put(item.path, reviseItemText(text, { id: item.id }));
    },
    remove: (item) => void drafted.set(item.path, { text: null, item }),
    current,
    withId: (id) => itemsWithId(index, id).map(current),
    linkingTo: (id) => itemsLinkingTo(index, id).map(current),
    changes: () => [...drafted].map(([path, { text }]) => ({ path, text })),
  };
}
