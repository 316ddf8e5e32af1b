import { describeFault, type Fault } from "../workspace/error.ts";
import { fingerprint, plural, shorten } from "../workspace/text.ts";
import type { Session } from "./sessions.ts";

const MOST_FAULTS_SHOWN = 3;

/** The user hears of each fault once a session. */
export function noticeOf(session: Session, faults: Fault[]): string | undefined {
  const told = new Set(session.told);
  const news = faults.map(describeFault).filter((text) => !told.has(fingerprint(text)));
  if (news.length === 0) return undefined;
  session.told = [...told, ...news.map(fingerprint)];
  const lines = news.slice(0, MOST_FAULTS_SHOWN).map((text) => `lembra: ${shorten(text, 600)}`);
  const more = news.length - lines.length;
  if (more > 0) lines.push(`And ${plural(more, "more fault")}: run \`lembra doctor\` and \`lembra check\`.`);
  return lines.join("\n");
}
