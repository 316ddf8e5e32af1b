// SQLite's messages are as fixed as its codes, and the addon leaves the code off some errors.
function sqliteSays(error: unknown, message: RegExp): boolean {
  return (error as NodeJS.ErrnoException | null)?.code === "ERR_SQLITE_ERROR" && message.test(String(error));
}

export function isBusy(error: unknown): boolean {
  return sqliteSays(error, /database is locked/);
}

/** Whether the file is broken or has lost a table, so that the cure is to start it again. */
export function isDamaged(error: unknown): boolean {
  return sqliteSays(
    error,
    /malformed|corrupt|not a database|no such (table|column)|vtable constructor failed/,
  );
}
