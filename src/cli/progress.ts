const QUIET_MS = 1000;
const LOG_EVERY_MS = 5000;

/** Says nothing for quick work. On a terminal it keeps to one line, and elsewhere it writes one now and then. */
export function progressOf(label: string): (done: number, total: number) => void {
  const { stderr } = process;
  let next = Date.now() + QUIET_MS;
  let isShown = false;
  return (done, total) => {
    if (done === total) {
      if (isShown && stderr.isTTY) stderr.write("\r\u001B[K");
    } else if (Date.now() >= next) {
      isShown = true;
      next = Date.now() + (stderr.isTTY ? 100 : LOG_EVERY_MS);
      stderr.write(
        stderr.isTTY ? `\r\u001B[K${label} ${done} of ${total}` : `${label} ${done} of ${total}\n`,
      );
    }
  };
}
