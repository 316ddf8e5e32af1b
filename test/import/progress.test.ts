import { expect, onTestFinished, test, vi } from "vitest";
import { progressOf } from "../../src/cli/progress.ts";

test("progress is silent for quick work, and shows now and then for long work", () => {
  vi.useFakeTimers();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    vi.useRealTimers();
    write.mockRestore();
  });
  const report = progressOf("Reading:");
  for (let done = 1; done <= 20; done++) {
    vi.advanceTimersByTime(400);
    report(done, 20);
  }
  expect(write.mock.calls.flat()).toEqual(["Reading: 3 of 20\n", "Reading: 16 of 20\n"]);
});
