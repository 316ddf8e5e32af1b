import fc from "fast-check";
import { expect, test } from "vitest";
import { advance, hasEnded, resume, START } from "../../src/pipeline/machine.ts";

const finding = fc.record({
  severity: fc.constantFrom("critical", "high", "medium", "low"),
  category: fc.constantFrom("code_quality", "best_practices", "bug", undefined),
  title: fc.constant("x"),
});
const turn = fc.record({
  fails: fc.nat(5).map((n) => n === 0),
  reshaped: fc.nat(3).map((n) => n === 0),
  findings: fc.oneof(fc.constant([]), fc.array(finding, { maxLength: 2 })),
  securityFlags: fc.nat(9).map((n) => (n === 0 ? ["auth"] : [])),
  isResumed: fc.nat(9).map((n) => n === 0),
});
const facts = fc.record({
  gates: fc.constantFrom([], ["qa"], ["tech_review"], ["qa", "tech_review"], ["qa", "tech_review"]),
  isSensitive: fc.boolean(),
});

test("a task always ends, within three attempts, and is never approved with a blocker open", () => {
  const reached = new Set();
  fc.assert(
    fc.property(facts, fc.infiniteStream(turn), (known, turns) => {
      let state = START;
      let executions = 0;
      /** Each judge's latest word on the work as it is now, and whether QA's on earlier work may stand. */
      let passed = new Set();
      let mayStand = false;
      let flagged = false;
      for (let steps = 0; !hasEnded(state); steps++) {
        // Three attempts of four steps, each asked twice.
        expect(steps).toBeLessThan(24);
        const { fails, reshaped, isResumed, ...verdict } = turns.next().value;
        const { step, attempt } = state;
        if (isResumed && state.failures === 0) expect(resume(state, known, false)).toEqual(state);
        if (step === "execute") mayStand &&= !reshaped;
        const success = step === "execute" ? "executed" : "judged";
        const type = fails ? "failed" : success;
        state = advance(state, known, { type, verdict, reshaped: step === "execute" && reshaped });
        const blockers = verdict.findings.filter(({ severity }) => ["critical", "high"].includes(severity));
        if (type === "failed") expect(state).toMatchObject({ step, attempt });
        else if (type === "executed") [passed, executions] = [new Set(), executions + 1];
        else if (blockers.length === 0) passed.add(step);
        else
          mayStand =
            step === "tech_review" &&
            blockers.every(({ category }) => /code_quality|best_practices/.test(category));
        flagged ||=
          type === "judged" &&
          verdict.securityFlags.length > 0 &&
          (step !== "tech_review" || blockers.length > 0);
      }
      expect(executions).toBeLessThanOrEqual(3);
      if (state.step === "blocked") expect(executions).toBe(3);
      if (state.step === "approved") {
        const skipped = ["checks", ...known.gates].filter((judge) => !passed.has(judge));
        expect(skipped).toEqual(
          mayStand && !flagged && !known.isSensitive && known.gates.includes("qa") ? ["qa"] : [],
        );
        if (skipped.length > 0) reached.add("skipped");
      }
      reached.add(state.failures > 1 ? "stopped" : state.step);
    }),
    { seed: 20261225, numRuns: 5000 },
  );
  expect([...reached].sort()).toEqual(["approved", "blocked", "skipped", "stopped"]);
});
