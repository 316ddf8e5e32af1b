import { expect, test } from "vitest";
import { createRepo, item } from "../support/repo.ts";

const twenty = (make) => Promise.all(Array.from({ length: 20 }, (_, n) => make(n)));
const failures = (results) => results.filter(({ status }) => status !== 0);

test("20 processes that record at once keep 20 items", async () => {
  const repo = createRepo();
  expect(failures(await twenty((n) => repo.start("lembra", ["rule", `Rule number ${n}`])))).toEqual([]);
  expect(new Set(repo.ids(["board"])).size).toBe(20);
});

test("20 processes that edit one item at once keep 20 changes", async () => {
  const repo = createRepo(Object.assign(item("hub1", {}), ...(await twenty((n) => item(`spoke${n}`, {})))));
  expect(
    failures(await twenty((n) => repo.start("lembra", ["link", "hub1", "affects", `spoke${n}`]))),
  ).toEqual([]);
  expect(new Set(repo.json(["show", "hub1"]).item.links.affects).size).toBe(20);
});

test("two clones that each add an item merge without a conflict", () => {
  const first = createRepo();
  first.commit();
  const second = first.clone("second");
  for (const clone of [first, second]) {
    clone.lembra(["rule", "The same title"]);
    clone.commit();
  }
  first.git("pull", "--quiet", "--no-rebase", "--no-edit", second.root);
  expect(new Set(first.ids(["board"])).size).toBe(2);
});
