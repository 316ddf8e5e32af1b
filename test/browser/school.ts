// A school's online shop, a few months into using lembra.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createPipeline, finding } from "../support/pipeline.ts";
import { CHECKOUT, item } from "../support/repo.ts";
import { openSession } from "../support/session.ts";
import { inSquad, MARKETING } from "../support/squads.ts";

const made = (created) => ({ author: "Team Lead", created: `2026-${created}` });
const rule = (id, created, fields, ...words) => item(id, { ...made(created), ...fields }, ...words);
const decision = (id, created, fields, ...words) =>
  rule(id, created, { kind: "decision", ...fields }, ...words);

const FILES = {
  "src/lib/api.ts": "",
  "src/web/cart.ts": 'import axios from "axios";\n',
  "src/web/profile.ts": "",
  "src/pay/webhook.ts": "console.log(event);\n",
  "db/migrations/001.sql": "",
  ...rule(
    "k7m2xq",
    "11-20",
    { files: ["src/web"], forbid: ["\\baxios\\b"], links: { implements: ["h4t8ne"] } },
    "Use the client in src/lib/api.ts, not axios",
    'It refreshes tokens and retries with a back-off. Two incidents came from calls that skipped it:\n\n- the cart emptied when a token **expired** mid-checkout\n- a retry charged one family twice\n\n```ts\nconst cart = await api.get("/cart");\n```',
  ),
  ...rule(
    "m3v9cp",
    "11-12",
    { forbidCommand: ["^npm install"] },
    "Use pnpm, not npm",
    "CI installs from pnpm-lock.yaml, and a second lockfile drifts.",
  ),
  ...rule(
    "c8r2wd",
    "11-03",
    { files: ["src/pay", "db"], links: { related: ["s5x7ub"] } },
    "Money is an integer number of cents",
    "Floats lost a cent on instalments.",
  ),
  ...rule(
    "d6n4ty",
    "10-28",
    {},
    "Store dates in UTC, and show them in the school's zone",
    "Classes in Manaus began an hour early.",
  ),
  ...rule(
    "g2b7km",
    "10-15",
    { files: ["db/migrations"] },
    "Never edit a migration that has shipped",
    "Add a new one. Production has already run the old.",
  ),
  ...rule(
    "w9f3ha",
    "10-02",
    { files: ["src/pay"], forbid: ["console\\.log"], enforce: "warn" },
    "Log through the logger, which masks card data",
  ),
  ...rule(
    "t4j6se",
    "09-21",
    { files: ["**/*.test.tsx"] },
    "Tests find elements by role, not by class",
    "They then fail when accessibility does.",
  ),
  ...rule(
    "y7p5gz",
    "09-10",
    {},
    "Every message to a family is in plain Portuguese",
    "Most read them on a phone, between other things.",
  ),
  ...rule(
    "e2q8vn",
    "12-01",
    { status: "proposed", confidence: "inferred", origin: "agent" },
    "Validate each request body with zod",
  ),
  ...rule(
    "u6k3rb",
    "12-02",
    { status: "proposed", origin: "import", files: ["src/web"] },
    "Components take no more than five props",
  ),
  ...decision("b3d9wa", "03-02", { status: "obsolete" }, "Payments by bank slip only"),
  ...decision(
    "p3d9wa",
    "05-11",
    { status: "obsolete", links: { replaces: ["b3d9wa"] } },
    "Payments by PayPal",
  ),
  ...decision(
    "s5x7ub",
    "09-01",
    { files: ["src/pay"], links: { replaces: ["p3d9wa"] } },
    "Payments by Stripe",
    "It takes Pix, and PayPal does not.",
  ),
  ...decision("f8c2mj", "04-19", { status: "obsolete" }, "Sessions live in a cookie for 30 days"),
  ...decision(
    "h4t8ne",
    "08-14",
    { links: { replaces: ["f8c2mj"] } },
    "Short tokens, refreshed by the client",
    "Families share devices.",
  ),
  ...rule(
    "n5w2qc",
    "12-10",
    { kind: "concern", files: ["src/pay/webhook.ts"], links: { affects: ["s5x7ub"] } },
    "The webhook has no retry",
    "Events are lost during a deploy.",
  ),
  ...inSquad(MARKETING, rule("r8z4fx", "09-05", {}, "Never promise a discount in an ad")),
  "tasks/T1.md": "# The waiting list's table\n",
  "tasks/T2.md": "---\ndependsOn: T1\nrisk: high\n---\n# The sign-up route\n",
};

export function createSchool() {
  const unmet = finding("high", {
    title: "A full class still answers 201",
    file: "src/T2.ts",
    line: 14,
    fix: "Count the places inside the transaction.",
  });
  const debt = finding("medium", { title: "The list's query has no limit", file: "src/T2.ts" });
  const { repo, run } = createPipeline(
    FILES,
    { "T2 qa": [{ findings: [unmet] }], "T2 tech_review": [{ findings: [debt] }] },
    { models: { default: "sonnet", escalated: "opus" } },
  );
  cpSync(join(CHECKOUT, "test/fixtures/times"), repo.path("times"), { recursive: true });
  repo.lembra(["init"]);
  repo.lembra(["squad", "rollup"]);
  repo.write(".lembra/memory/k7m2xq.md", `${repo.read(".lembra/memory/k7m2xq.md")}\n`);
  repo.git("commit", "--quiet", "--amend", "--message", "Record what the team has settled");
  repo.commit("Enforce the API client in the shop");
  run();

  const session = openSession(repo);
  session.start();
  session.prompt("should we move payments to PayPal?");
  session.write("src/web/checkout.ts");
  session.endReply();
  session.write("src/web/checkout.ts", "axios");
  session.read("db/migrations/001.sql");
  return repo;
}
