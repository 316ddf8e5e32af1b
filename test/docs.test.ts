import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseItem } from "../src/memory/file/parse.ts";
import { readConfig } from "../src/workspace/config.ts";
import { CHECKOUT, createRepo } from "./support/repo.ts";

const read = (path) => readFileSync(join(CHECKOUT, path), "utf8");

test("the command reference is the program's own help", async () => {
  const repo = createRepo();
  const overview = repo.lembra(["--help"]);
  const block = (text) => `\`\`\`text\n${text}\`\`\`\n`;
  const pagesBelow = (words, help) =>
    Array.from(help.matchAll(/^ {2}(?!help |lembra )([a-z][a-z-]+)\S* /gm)).flatMap(([, name]) => {
      const own = repo.lembra([...words, name, "--help"]);
      return own.includes("\nCommands:")
        ? pagesBelow([name], own)
        : `## ${[...words, name].join(" ")}\n\n${block(own)}`;
    });
  const page = [
    "# Commands\n",
    "Generated from `lembra --help` by `npm test -- --update`. For `--json` and exit codes, see [scripting](scripting.md).\n",
    block(overview),
    ...pagesBelow([], overview),
  ];
  await expect(page.join("\n")).toMatchFileSnapshot("../docs/commands.md");
});

test("the guide's commands run, in order", () => {
  const repo = createRepo({ "src/web/cart.ts": "", "src/pay/webhook.ts": "" }, { bare: true });
  const blocks = Array.from(
    read("docs/guide.md").matchAll(/```sh\n(lembra [\s\S]*?)```/g),
    (match) => match[1],
  );
  expect(blocks.length).toBeGreaterThan(4);
  for (const commands of blocks) repo.ok("sh", ["-ec", commands]);
});

test("the format page's example is a sound item", () => {
  const [, example] = /```markdown\n([\s\S]*?)```/.exec(read("docs/format.md"));
  expect(parseItem("a.md", example)).toMatchObject({ item: { links: { replaces: ["p3d9wa"] } }, faults: [] });
});

test("each value that the config schema allows is one that lembra reads", () => {
  const { properties } = JSON.parse(read("schema/config.schema.json"));
  const repo = createRepo();
  const defaults = { beforeEdit: properties.beforeEdit.default, language: properties.language.default };
  expect(readConfig(repo.root).config).toEqual(defaults);
  for (const key of Object.keys(defaults)) {
    for (const value of properties[key].enum) {
      repo.write(
        ".lembra/config.json",
        JSON.stringify({ $schema: "x", format: properties.format.const, [key]: value }),
      );
      expect(readConfig(repo.root)).toEqual({ config: { ...defaults, [key]: value }, faults: [] });
    }
  }
});

test("the demo runs, and shows a held edit", () => {
  const repo = createRepo();
  const tsx = join(CHECKOUT, "node_modules/.bin/tsx");
  expect(repo.ok(tsx, ["scripts/demo.ts"], { cwd: CHECKOUT })).toMatch(
    /The call is stopped\.\n.*This is not an error/,
  );
});
