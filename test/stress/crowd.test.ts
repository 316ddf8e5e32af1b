import { expect, test } from "vitest";
import { item, manyItems } from "../support/repo.ts";
import { openSession } from "../support/session.ts";
import { CONTEUDO, createTree, MARKETING, squad, stateOf } from "../support/squads.ts";

const TEN = Array.from({ length: 10 }, (_, n) => n);

test("50 processes record, edit, link and close squads at once, while hooks fire, and all is kept", async () => {
  const repo = createTree({
    ...item("hub1", { files: "src" }),
    ...manyItems(10, (n) => ({ ...item(`spoke${n}`, {}), ...squad(`${CONTEUDO}/s${n}`, "Old.") })),
  });
  const hooks = TEN.map(() => openSession(repo).readAsync("src/a.ts"));
  const commands = TEN.flatMap((n) => [
    ["concern", `Recorded ${n}`],
    ["decision", `Decided ${n}`],
    ["edit", `spoke${n}`, "--title", `Edited ${n}`],
    ["link", "hub1", "affects", `spoke${n}`],
    ["squad", "close", `${CONTEUDO}/s${n}`, "--status", `Closed ${n}.`],
  ]).map((args) => repo.start("lembra", args));

  expect((await Promise.all(commands)).filter(({ status }) => status !== 0)).toEqual([]);
  for (const { ids } of await Promise.all(hooks)) expect(ids).toContain("hub1");
  expect(repo.json(["board"]).items.map(({ title }) => title)).toEqual(
    expect.arrayContaining(TEN.flatMap((n) => [`Recorded ${n}`, `Decided ${n}`, `Edited ${n}`])),
  );
  expect(repo.json(["show", "hub1"]).item.links.affects.sort()).toEqual(TEN.map((n) => `spoke${n}`));
  for (const parent of [MARKETING, CONTEUDO])
    expect(repo.read(stateOf(parent)).match(/Closed \d\./g)).toHaveLength(10);
});
