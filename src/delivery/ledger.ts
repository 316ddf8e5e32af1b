/** What one agent of one session has been told. Plain data: it is stored as JSON. */
export interface Ledger {
  /** Whether it has had its opening text. */
  briefed: boolean;
  /** For each item file, the hash of the text that a request to the model has carried. */
  seen: Record<string, string>;
  /** The same for text that was sent during the current reply, which the model has yet to read. */
  inFlight: Record<string, string>;
  /** Item files that were due and did not fit. */
  waiting: string[];
  /** The edits held during the current reply. */
  holds: Hold[];
  /** It has forgotten its opening text, which goes with the next answer that has room. */
  owesOpening?: boolean;
  /** Prompts and tool calls since it last forgot. */
  calls?: number;
  /** A hold's reason that it may not have read. */
  echo?: string;
}

export interface Hold {
  target: string;
  change: string;
}

/** What is known about the client's end-of-reply event. */
export type ReplyEnds = "unknown" | "promised" | "observed";

const MOST_HOLDS_OF_ONE_FILE = 10;

export function emptyLedger(): Ledger {
  return { briefed: false, seen: {}, inFlight: {}, waiting: [], holds: [] };
}

/** The model is about to read all that was sent. */
export function endReply(ledger: Ledger): Ledger {
  return { ...ledger, seen: { ...ledger.seen, ...ledger.inFlight }, inFlight: {}, holds: [] };
}

/**
 * Whether an edit of a file that was held, with no end of reply since, is a retry rather than a second edit in
 * the same reply. The surer it is that the client would have told us, the more it takes; but it always ends,
 * so that a lost event locks nobody out.
 */
export function isRetry({ holds }: Ledger, edit: Hold, replyEnds: ReplyEnds): boolean {
  const ofFile = holds.filter(({ target }) => target === edit.target);
  if (replyEnds === "unknown") return ofFile.length > 0;
  const identical = ofFile.filter(({ change }) => change === edit.change).length;
  return identical >= (replyEnds === "promised" ? 1 : 2) || ofFile.length >= MOST_HOLDS_OF_ONE_FILE;
}
