import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { createPipeline, finding, task } from "./support/pipeline.ts";
import { createRepo, item } from "./support/repo.ts";
import { createTree, SITE } from "./support/squads.ts";

// Put together here, so that no scanner takes this file for a leak.
const noise = (length) => "q7Zk2Mx9Tb4Vw1Rc8Ln5".repeat(5).slice(0, length);
const TOKEN = `ghp_${noise(36)}`;
const PEM = { format: "pem", type: "pkcs8" };

test.each([
  ["github", TOKEN],
  ["aws", `AKIA${noise(16).toUpperCase()}`],
  ["aws", `AWS_SECRET_ACCESS_KEY=${noise(40)}`],
  ["stripe", `sk_live_${noise(24)}`],
  ["linear", `lin_api_${noise(40)}`],
  ["basicauth", `https://deploy:${noise(14)}@git.acme.dev/app.git`],
  ["database-connection-string", `postgres://app:${noise(14)}@db.acme.dev/app`],
  ["privatekey", generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export(PEM)],
])("an item with a credential (%s) is refused, and the error does not quote it", (kind, secret) => {
  const repo = createRepo();
  const error = repo.failure(["decision", "Deploy from CI", "--why", `It uses\n${secret}\nfor that.`]);
  expect(error).toMatchObject({
    status: 1,
    code: "credential",
    message: expect.stringContaining(`(${kind})`),
  });
  expect(JSON.stringify(error)).not.toContain(secret.slice(-12));
  expect(repo.ids(["board"])).toEqual([]);
});

test.each([
  "The token is in GITHUB_TOKEN, and starts with ghp_.",
  "postgres://app:$PASSWORD@db.acme.dev/app",
  "postgres://postgres:postgres@localhost:5432/test",
  "aws_account_id = 210987654321",
  "Fixed in 3f786850e387550fdab836ed7e6dc881de23001b.",
])("%s is no credential", (why) => {
  expect(createRepo().json(["decision", "A choice", "--why", why]).item.why).toBe(why);
});

test("no command writes one into an item or a squad", () => {
  const repo = createTree({ ...item("a1", {}), "../answers.yaml": `scope: Ships with ${TOKEN}` });
  const before = repo.snapshot();
  for (const args of [
    ["rule", `Use ${TOKEN}`],
    ["rule", "Not the old token", "--forbid", TOKEN],
    ["edit", "a1", "--title", TOKEN],
    ["edit", "a1", "--why", TOKEN],
    ["squad", "close", SITE, "--status", "Fine.", "--progress", TOKEN],
    ["squad", "create", "sales", "--answers", "../answers.yaml"],
    ["squad", "archive", SITE, "--why", TOKEN],
  ])
    expect(repo.failure(args).code, args.join(" ")).toBe("credential");
  expect(repo.snapshot()).toEqual(before);
});

test("an item that already holds one can be retired, and mended", () => {
  const repo = createRepo(item("a1", {}, "Deploy from CI", TOKEN));
  expect(repo.json(["retire", "a1"]).item.status).toBe("obsolete");
  expect(repo.json(["edit", "a1", "--why", "See the vault."]).item.why).toBe("See the vault.");
});

test("import leaves out the section that holds one, and names it", () => {
  const text = `# Style\n\nNever use tabs.\n\n# Deploys\n\nAlways deploy with the token ${TOKEN}.\n`;
  const repo = createRepo({ "CLAUDE.md": text });
  for (const flags of [["--dry-run"], []])
    expect(repo.json(["import", ...flags])).toMatchObject({
      items: [{ source: "CLAUDE.md#style" }],
      skipped: [{ source: "CLAUDE.md#deploys", reason: "credential" }],
    });
  expect(repo.attempt(["import", "--check"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/CLAUDE.md#deploys {2}skipped: .*credential \(github\)/),
  });
});

test("a gate's finding that quotes one is kept without it", () => {
  const findings = [
    finding("low", { title: "A token is logged", detail: TOKEN, file: "a.ts" }),
    finding("low", { title: `${TOKEN} is hard-coded`, file: "b.ts" }),
  ];
  const { repo, run } = createPipeline(task("T1"), { "T1 qa": [{ findings }] });
  expect(run().ok).toBe(true);
  expect(repo.json(["board"]).items).toMatchObject([
    { title: "A gate found a credential in the code", files: ["b.ts"] },
    { title: "A token is logged", files: ["a.ts"] },
  ]);
  expect(JSON.stringify(repo.snapshot())).not.toContain(TOKEN);
});
