import { type Payload, record } from "./payload.ts";

/** The objects in a client's output of one JSON value a line. Other lines are passed over. */
export function jsonLines(output: string): Payload[] {
  return output.split("\n").flatMap((line): Payload[] => {
    try {
      return [record(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

export function sumOf(values: unknown[]): number {
  return values.reduce<number>((sum, value) => sum + (Number(value) || 0), 0);
}
