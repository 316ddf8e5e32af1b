import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { benchCheck } from "./bench/check.ts";
import { DELIVERED, PROMPT, TARGET, writeCorpus } from "./bench/corpus.ts";
import { benchLimits } from "./bench/limits.ts";
import { againstNode, peakMemory, printRow, timed } from "./bench/measure.ts";
import { benchPanel } from "./bench/panel.ts";
import { benchPipeline } from "./bench/pipeline.ts";
import { benchSquads } from "./bench/squads.ts";
import { createScratch, type Payload, type Scratch, toldBy } from "./scratch.ts";

const PAIRS = 31;
/** `npm run bench -- hooks` runs that part alone. */
const [part] = process.argv.slice(2);

let sessions = 0;

/** Each call is in a new session, and fails the benchmark unless it delivers the expected number of items. */
function deliver(scratch: Scratch, payload: Payload, env?: Record<string, string>): void {
  const told = toldBy(scratch.hook({ session_id: `bench-${sessions++}`, ...payload }, env));
  const count = told.match(/^- (rule|decision|concern) /gm)?.length;
  if (count !== DELIVERED) throw new Error(`Expected ${DELIVERED} items, and got:\n${told}`);
}

function benchHooks(size: number): void {
  const scratch = createScratch("bench");
  try {
    writeCorpus(scratch, size);
    scratch.commit();
    const tool_input = { file_path: join(scratch.root, TARGET), old_string: "total0x1(", new_string: "sum(" };
    const start = { hook_event_name: "SessionStart", source: "startup" };
    const hooks: Record<string, Payload> = {
      "before a read": { hook_event_name: "PreToolUse", tool_name: "Read", tool_input },
      "before an edit, held": { hook_event_name: "PreToolUse", tool_name: "Edit", tool_input },
      "before a shell write, held": {
        hook_event_name: "PreToolUse",
        tool_name: "Bash",
        tool_input: {
          command: `cd src && cat >> ../${TARGET} <<'EOF'\nexport const a = 1;\nEOF\nnpm test | tail -5`,
        },
      },
      prompt: { hook_event_name: "UserPromptSubmit", prompt: PROMPT },
      "session start": start,
    };

    console.log();
    printRow(`${size.toLocaleString("en")} items`, "ms", "ratio", "peak MB");
    const indexingPeak = peakMemory(scratch, (env) => deliver(scratch, start, env));
    rmSync(join(scratch.root, ".lembra/local"), { recursive: true });
    printRow(
      "first index, once",
      timed(() => deliver(scratch, start)).toFixed(0),
      "",
      indexingPeak.toFixed(0),
    );
    for (const [name, payload] of Object.entries(hooks)) {
      const { ms, ratio } = againstNode(scratch, PAIRS, () => deliver(scratch, payload));
      const peak = peakMemory(scratch, (env) => deliver(scratch, payload, env));
      printRow(name, ms.toFixed(1), ratio.toFixed(2), peak.toFixed(0));
    }
  } finally {
    scratch.remove();
  }
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
console.log(
  `The installed hook command over \`node -e 0\`: medians of ${PAIRS} pairs, ${DELIVERED} items a call.`,
);
const PARTS: Record<string, () => unknown> = {
  hooks: () => [1000, 10_000].forEach(benchHooks),
  check: () => benchCheck([10_000, 100_000]),
  squads: benchSquads,
  run: benchPipeline,
  panel: benchPanel,
  limits: benchLimits,
};
for (const [name, run] of Object.entries(PARTS)) if (part === undefined || part === name) await run();
