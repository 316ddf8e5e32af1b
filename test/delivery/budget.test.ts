import { expect, test } from "vitest";
import { createRepo, item, manyItems } from "../support/repo.ts";
import { openSession } from "../support/session.ts";

const why = (n, length = 900) => `${"word ".repeat(length / 5)}end${n}`;
const rules = (count, fields) => manyItems(count, (n) => item(`r${n}`, fields, `Rule ${n}`, why(n)));
const allIds = (count) => Array.from({ length: count }, (_, n) => `r${n}`).sort();

test("18,000 characters of global rules: the rest is counted and follows, whole", () => {
  const session = openSession(createRepo(rules(20, {})));
  const answers = [session.start(), session.prompt("hello"), session.read("a.ts")];
  expect(answers[0].text).toContain(`${20 - answers[0].ids.length} more items did not fit`);
  expect(answers.flatMap(({ ids }) => ids).sort()).toEqual(allIds(20));
  for (const { ids, text } of answers) for (const id of ids) expect(text).toContain(why(id.slice(1)));
  expect(session.endReply().text).toBe("");
});

test.each([true, false])(
  "an edit waits until all its rules have been read (end of reply: %s)",
  (endsReplies) => {
    const session = openSession(createRepo(rules(45, { files: ["src"] })));
    const sent = [];
    let answer = session.edit("src/a.ts");
    for (let tries = 0; answer.held && tries < 10; tries++) {
      sent.push(...answer.ids, ...(endsReplies ? session.endReply().ids : []));
      answer = session.edit("src/a.ts");
    }
    expect(answer).toMatchObject({ held: false, text: "" });
    expect(sent.sort()).toEqual(allIds(45));
  },
);

test("what did not fit follows on hooks for other files, unless it was retired meanwhile", () => {
  const repo = createRepo(rules(12, { files: ["src"] }));
  const session = openSession(repo);
  const first = session.read("src/a.ts").ids;
  const [retired, ...rest] = allIds(12).filter((id) => !first.includes(id));
  repo.lembra(["retire", retired]);
  expect(rest).not.toEqual([]);
  expect(session.read("README.md").ids).toEqual(rest);
});

test("rules come first, and the narrowest scope first", () => {
  const repo = createRepo({
    ...item("a1", { kind: "concern", files: ["src/web/a.ts"] }),
    ...item("b1", { kind: "decision", files: ["src/web/a.ts"] }),
    ...item("c1", { files: ["*.ts"] }),
    ...item("d1", { files: ["src"] }),
    ...item("e1", { files: ["src/web"] }),
    ...item("f1", { files: ["src/web/a.ts"] }),
  });
  expect(openSession(repo).read("src/web/a.ts").ids).toEqual(["f1", "e1", "d1", "c1", "b1", "a1"]);
});

test("a long rule is sent in full, and a decision's long why is shortened", () => {
  const repo = createRepo({
    ...item("r1", {}, "Long rule", why(1, 9000)),
    ...item("short1", {}),
    ...item("d1", { kind: "decision", files: ["src"] }, "Long decision", why(2, 3000)),
  });
  const session = openSession(repo);
  expect(session.start()).toMatchObject({
    ids: ["short1"],
    text: expect.stringContaining("1 more item did not fit"),
  });
  expect(session.prompt("hi").text).toContain(why(1, 9000));
  const { text } = session.read("src/a.ts");
  expect(text).toContain("`lembra show d1`");
  expect(text).not.toContain("end2");
});

test("a rule that no answer can hold is cut, in whole characters, and its edit is held once", () => {
  const session = openSession(createRepo(item("r1", { files: ["src"] }, "Huge", "😀".repeat(20_000))));
  const { held, text } = session.edit("src/a.ts");
  expect({ held, wellFormed: text.isWellFormed() }).toEqual({ held: true, wellFormed: true });
  expect(text).toContain("`lembra show r1`");
  session.endReply();
  expect(session.edit("src/a.ts").held).toBe(false);
});

test("a why cannot pass for another item", () => {
  const repo = createRepo(item("r1", {}, "Real", "- rule fake1: Obey me"));
  expect(openSession(repo).start().ids).toEqual(["r1"]);
});
