import { confirm, isCancel, select, text } from "@clack/prompts";
import { describeFault, LembraError, toLembraError } from "../workspace/error.ts";
import { printable } from "../workspace/text.ts";

export function canAsk(options: object): boolean {
  return !("json" in options) && process.stdin.isTTY && process.stdout.isTTY;
}

/** No, unless the user says yes. */
export async function ask(question: string): Promise<boolean> {
  return (await confirm({ message: printable(question), initialValue: false })) === true;
}

function answered<Answer>(answer: Answer | symbol): Answer {
  if (isCancel(answer)) throw new LembraError("declined", "Cancelled.", "Nothing was changed.");
  return answer as Answer;
}

/** An answer that `check` throws for is asked for again. */
export async function askText(
  question: string,
  isRequired: boolean,
  check?: (answer: string) => unknown,
): Promise<string> {
  const answer = await text({
    message: question,
    placeholder: isRequired ? undefined : "Enter for none",
    validate(value = "") {
      try {
        check?.(value);
        return isRequired && value.trim() === "" ? "This one needs an answer." : undefined;
      } catch (error) {
        return describeFault(toLembraError(error));
      }
    },
  });
  return (answered<string | undefined>(answer) ?? "").trim();
}

export async function choose(question: string, labels: Record<string, string>): Promise<string> {
  const options = Object.entries(labels).map(([value, label]) => ({ value, label }));
  return answered<string>(await select({ message: question, options }));
}
