import { useEffect } from "react";

export type Commands = Partial<Record<string, (() => unknown) | false>>;

/** Where a plain key is text, or already means something. */
const BUSY = "input:not([type=checkbox]), textarea, [role$=dialog], [role=listbox], [aria-haspopup]";

/** Runs single-key commands, named in lower case, by where the focus is. */
export function useKeys(commandsAt: (target: HTMLElement) => Commands): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      if (event.ctrlKey || event.metaKey || event.altKey || target.closest(BUSY)) return;
      const command = commandsAt(target)[event.key.toLowerCase()];
      if (!command) return;
      event.preventDefault();
      event.stopPropagation();
      command();
    };
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  });
}
