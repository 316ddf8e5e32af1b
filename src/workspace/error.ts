export const ERROR_CODES = [
  "usage",
  "no-workspace",
  "not-found",
  "ambiguous",
  "invalid",
  "unreadable",
  "newer-format",
  "limit",
  "credential",
  "busy",
  "declined",
  "conflict",
  "agent",
  "interrupted",
  "auth",
  "rate-limit",
  "network",
  "system",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** A failure that the user can act on: what is wrong, and how to mend it. */
export class LembraError extends Error {
  override readonly name = "LembraError";
  readonly code: ErrorCode;
  readonly hint: string;
  /** The file at fault, where the message speaks of "it". */
  readonly file?: string;

  constructor(code: ErrorCode, message: string, hint: string, file?: string) {
    super(message);
    this.file = file;
    this.code = code;
    this.hint = hint;
  }
}

/** Something wrong that did not stop the work. */
export interface Fault {
  file: string;
  message: string;
  hint: string;
}

/** Goes by name, since each bundle has its own copy of the class. */
export function isLembraError(error: unknown): error is LembraError {
  return error instanceof Error && error.name === "LembraError";
}

export function toLembraError(error: unknown): LembraError {
  if (isLembraError(error)) return error;
  const message = error instanceof Error ? error.message : String(error);
  return new LembraError(
    "system",
    message.replace(/\.?$/, "."),
    "Check permissions and free space, then run `lembra doctor`.",
  );
}

/** Any error, as a fault of `file` unless it names another. */
export function toFault(file: string, error: unknown): Fault {
  const { message, hint, file: named } = toLembraError(error);
  return { file: named ?? file, message, hint };
}

/** Runs `work`, and blames its failure on a file. */
export function inFile<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code, message, hint, file: named } = toLembraError(error);
    throw new LembraError(code, message, hint, named ?? file);
  }
}

/** The whole message, with the file that it is about. */
export function messageOf({ file, message }: { file?: string; message: string }): string {
  return file === undefined ? message : `${file}: ${message}`;
}

export function describeFault(fault: Fault | LembraError): string {
  return `${messageOf(fault)} ${fault.hint}`;
}
