import { withoutBom } from "../../workspace/read.ts";
import { fingerprint } from "../../workspace/text.ts";

const SIGNATURE = /^(?:#|\/\/) Written by lembra \((\w+)\)\..*\n/m;

/** Adds a comment to a file's front matter, or to the top of a script, that tells later whether anyone has edited the file. */
export function sign(text: string): string {
  const signature = `Written by lembra (${fingerprint(text)}). Once you edit this file, lembra leaves it alone.`;
  return text.startsWith("---\n")
    ? text.replace("---\n", `---\n# ${signature}\n`)
    : `// ${signature}\n${text}`;
}

/** The text as lembra would have written it, whatever git did to its line ends. */
export function asWritten(text: string): string {
  return withoutBom(text).replaceAll("\r\n", "\n");
}

export function isUntouched(text: string): boolean {
  const plain = asWritten(text);
  return SIGNATURE.exec(plain)?.[1] === fingerprint(plain.replace(SIGNATURE, ""));
}
