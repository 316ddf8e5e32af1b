import { join } from "node:path";
import { type Fault, LembraError, toFault } from "./error.ts";
import { isRecord, readTextIfPresent, withoutBom } from "./read.ts";
import { LEMBRA_DIR, LOCAL_DIR } from "./root.ts";

export const FORMAT = 1;
export const CONFIG_FILE = `${LEMBRA_DIR}/config.json`;
const LOCAL_CONFIG_FILE = `${LOCAL_DIR}/config.json`;

export interface Config {
  beforeEdit: "hold" | "note";
}

/**
 * The team's config under the person's own. A broken file or value falls back to the default and is reported,
 * so that a typo never turns the memory off. Only a newer format is refused.
 */
export function readConfig(root: string): { config: Config; faults: Fault[] } {
  const config: Config = { beforeEdit: "hold" };
  const faults: Fault[] = [];
  for (const file of [CONFIG_FILE, LOCAL_CONFIG_FILE]) {
    let values: Record<string, unknown> = {};
    try {
      values = parseConfig(readTextIfPresent(join(root, file)) ?? "{}");
    } catch (error) {
      faults.push(toFault(file, error));
    }
    const { format = FORMAT, beforeEdit = config.beforeEdit, $schema: _schema, ...unknown } = values;
    if (Number(format) > FORMAT) throw newerFormat(file, format);
    const report = (message: string, hint: string): unknown => faults.push({ file, message, hint });

    if (Number(format) !== FORMAT) report(`"format" is ${JSON.stringify(format)}.`, `Set it to ${FORMAT}.`);
    const mode = String(beforeEdit).trim().toLowerCase();
    if (mode === "hold" || mode === "note") config.beforeEdit = mode;
    else report(`"beforeEdit" is ${JSON.stringify(beforeEdit)}.`, 'Set it to "hold" or "note".');
    for (const key of Object.keys(unknown).filter((name) => !name.startsWith("x-"))) {
      report(`"${key}" is not a setting of this version.`, "Check its spelling, or upgrade lembra.");
    }
  }
  return { config, faults };
}

function parseConfig(text: string): Record<string, unknown> {
  const hint = `The smallest valid config is {"format": ${FORMAT}}.`;
  let value: unknown;
  try {
    value = JSON.parse(withoutBom(text));
  } catch (error) {
    throw new LembraError("unreadable", `It is not valid JSON (${(error as Error).message}).`, hint);
  }
  if (!isRecord(value)) throw new LembraError("unreadable", "It does not hold a JSON object.", hint);
  return value;
}

function newerFormat(file: string, format: unknown): LembraError {
  return new LembraError(
    "newer-format",
    `${file} has format ${format}, and this lembra reads format ${FORMAT}.`,
    "Upgrade lembra. Nothing was changed.",
  );
}
