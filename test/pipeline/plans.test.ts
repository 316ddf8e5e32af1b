import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { restate } from "../../src/pipeline/plan/status.ts";
import { readDependencies } from "../../src/pipeline/plan/values.ts";
import { createPipeline, task } from "../support/pipeline.ts";
import { CHECKOUT } from "../support/repo.ts";

const FOLDER = join(CHECKOUT, "test/fixtures/plan");
const PATHS = ["task_plan.md", ...readdirSync(join(FOLDER, "tasks")).map((name) => `tasks/${name}`)];
const sample = (save = (text) => text) =>
  Object.fromEntries(
    PATHS.map((path) => [`plan/${path}`, save(readFileSync(join(FOLDER, path), "utf8"), path)]),
  );
const preview = (files, plan = "plan/task_plan.md") => createPipeline(files).run([plan, "--dry-run"]);
const brief = ({ tasks }) =>
  tasks.map(({ order, id, status, gates, model, dependsOn, files }) => [
    order,
    id,
    status,
    gates,
    model,
    dependsOn,
    files,
  ]);

const EXPECTED = [
  [1, "T1", "done", ["qa", "tech_review"], "large", [], ["db/migrations/001_espera.sql"]],
  [2, "T2", "todo", ["qa", "tech_review"], "small", ["T1"], ["src/routes/espera.ts", "src/routes/index.ts"]],
  [3, "T3", "todo", [], "small", [], ["docs/espera.md"]],
  [4, "T4", "todo", ["qa"], "small", ["T2", "T3"], ["src/avisos/vaga.ts", "docs/espera.md"]],
];

describe("a plan in the agent-spec layout", () => {
  test.each(["plan/task_plan.md", "plan", "plan/tasks"])(
    "is listed from %s, and a dry run changes nothing",
    (plan) => {
      const { repo, run, calls } = createPipeline(sample());
      expect(brief(run([plan, "--dry-run"]))).toEqual(EXPECTED);
      expect([repo.git("status", "--porcelain", "--ignored"), calls()]).toEqual(["", []]);
    },
  );

  const withoutColumn = (at) => (text) =>
    text.replace(/^(?:\|[^|\n]*){7}\|$/gm, (row) => row.split("|").toSpliced(at, 1).join("|"));
  test.each([
    ["a BOM, CRLF and trailing spaces", (text) => `\uFEFF${text.replaceAll("\n", " \r\n")}`],
    ["no-break spaces", (text) => text.replace(/(?<=\p{L}) (?=\p{L})/gu, "\u00A0")],
    ["no accents", (text) => text.normalize("NFD").replace(/\p{M}/gu, "")],
    ["decomposed accents", (text) => text.normalize("NFD")],
    ["the colon inside the bold", (text) => text.replaceAll("**:", ":**")],
    ["no column of dependencies", withoutColumn(5)],
    ["no column of files", withoutColumn(3)],
    ["dependencies in the table alone", (text) => text.replace(/^- \*\*Dependências.*\n/m, "")],
    ["half the dependencies in each", (text) => text.replace("T2; T3", "T2").replace("T2 e T3", "T3")],
    [
      "another table of tasks first",
      (text) =>
        text.replace("## 4. Lista", "| Task | Arquivo | Ação |\n|-|-|-|\n| T9 | `a.ts` | criar |\n\n$&"),
    ],
    ["a blank line between rows", (text) => text.replace("| T3 | Página", "\n$&")],
    [
      "a table for each phase",
      (text) =>
        text.replace(
          "| T3 | Página",
          "\n| ID | Nome | Arquivo | Fase | Dependências | Paralelo | Status |\n|-|-|-|-|-|-|-|\n$&",
        ),
    ],
    ["emoji and bold in its statuses", (text) => text.replace("| Concluído |", "| **✅ Concluído** |")],
    [
      "a template's choices left in",
      (text) => text.replace("**Status**: A Fazer", "$& | Em Progresso | Concluído <!-- enum -->"),
    ],
  ])("reads the same with %s", (_, save) => {
    expect(brief(preview(sample(save)))).toEqual(EXPECTED);
  });

  test("gets its statuses back in its own style, and no other byte changes", () => {
    const graph = "\n| Task | Depende de | Status |\n|---|---|---|\n| T4 | T2 | A Fazer |\n";
    const files = sample((text, path) =>
      `\uFEFF${text}${path === "task_plan.md" ? graph : ""}`.replaceAll("\n", "\r\n"),
    );
    const { repo, run, names, calls } = createPipeline(files);
    expect(run(["plan"]).status).toBe(0);
    expect(names()).toEqual([
      "T2 executor",
      "T2 qa",
      "T2 tech_review",
      "T3 executor",
      "T4 executor",
      "T4 qa",
    ]);
    expect(calls()[1].prompt).toMatch(
      /## Acceptance criteria\s+```\n- \[ \] O comportamento tem teste automatizado\.\n```/,
    );
    for (const [path, text] of Object.entries(files))
      expect(repo.read(path)).toBe(text.replace(/(?<!na lista \| )A Fazer/g, "Concluído"));
  });

  test("runs one of its tasks alone, once what that depends on is done", () => {
    const { repo, run } = createPipeline(sample());
    expect(run(["plan/tasks/T4.md"]).error.message).toBe("T4 depends on T2, which is not done.");
    expect(run(["plan/tasks/T2.md"]).tasks).toMatchObject([{ id: "T2", status: "done" }]);
    expect(repo.read("plan/task_plan.md")).toMatch(/T2.md.*Concluído/);
  });
});

test.each([
  ["Nenhuma (mexe no mesmo arquivo que T4)", []],
  ["N/A — independente de T1", []],
  ["— <!-- T1 -->", []],
  ["T1 (usa a tabela de T3), `T2`", ["T1", "T2"]],
  ["T1 — precisa do que T4 também usa", ["T1"]],
  ["[T1](T1.md) e [T2](T2.md).", ["T1", "T2"]],
  ["T1–T3, T9", ["T1", "T2", "T3", "T9"]],
  ["T1 a T2 # em ordem", ["T1", "T2"]],
  ["Sem dependências", []],
  ["Nenhuma, exceto T2", ["T2"]],
  ["T1, T2 concluída, após a task T3", ["T1", "T2", "T3"]],
  ["T1–2<br>T4", ["T1", "T2", "T4"]],
  ["T1, schema", ["T1", "schema"]],
  ["o backend", ["o backend"]],
])("the dependencies %j are %j", (text, ids) => {
  expect(readDependencies(text, new Set(["t1", "t2", "t3", "t4"]))).toEqual(ids);
});

test.each([
  [" A Fazer  <!-- x -->", [], " Concluído  <!-- x -->"],
  [" **⏳ A Fazer** ", [" ✅ Concluída "], " **✅ Concluída** "],
  [" EM PROGRESSO", [], " CONCLUÍDO"],
  [" To Do ", [], " Done "],
  [' "todo" # later', [], ' "done" # later'],
  [" # later", [], " done # later"],
])("the status %j beside %j becomes %j", (before, others, after) => {
  expect(restate(before, "done", others)).toBe(after);
});

describe("native tasks", () => {
  test("go in the order of their names and dependencies, with or without front matter", () => {
    const files = {
      ...task("t10", { ID: "last", "depends-on": "t2", Gates: "None", model: "mine" }),
      ...task("t1", { dependsOn: ["t2"], risk: "HIGH", gates: ["qa"] }),
      "tasks/t2.md": "# Plain\n\n## Details\n- **Status**: 404\n",
      "tasks/README.md": "Not a task",
    };
    const { repo, run } = createPipeline(files);
    expect(brief(run(["tasks", "--dry-run"]))).toEqual([
      [1, "t2", "todo", ["qa", "tech_review"], "small", [], []],
      [2, "t1", "todo", ["qa"], "large", ["t2"], []],
      [3, "last", "todo", [], "mine", ["t2"], []],
    ]);
    run();
    expect(repo.read("tasks/t2.md")).toBe(`---\nstatus: done\n---\n${files["tasks/t2.md"]}`);
    expect(repo.read("tasks/t1.md")).toBe(files["tasks/t1.md"].replace("\n---", "\nstatus: done\n---"));
    expect(run().tasks.map(({ attempts }) => attempts)).toEqual([0, 0, 0]);
  });

  test.each([
    [{ ...task("b", { dependsOn: "c" }), ...task("c", { dependsOn: "b" }) }, "cycle: b → c → b"],
    [task("b", { dependsOn: "z" }), 'b depends on "z", which is an unknown task'],
    [task("b", { id: "A" }), "Two tasks have the id A"],
    [task("b", { gates: ["qa", "lint"] }), 'tasks/b.md: Its gates "[qa, lint]" is not understood'],
    [task("b", { status: "cancelled" }), 'Its status "cancelled"'],
    [{ "tasks/b.md": "---\nfiles: *.ts\n---\n" }, "not valid YAML (line 2"],
    [{ "tasks/b.md": "<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n" }, "merge markers"],
    [{ ".lembra/prompts/qa.md": "{{diff}}" }, "{{diff}} is no placeholder"],
    [{ ".lembra/local/config.json": "{oops" }, "not valid JSON"],
    [
      { ".lembra/local/config.json": '{"pipeline": {"qa": {"command": "my gate"}}}' },
      '"pipeline.qa" is wrong',
    ],
  ])("%j is refused before anything runs", (files, cause) => {
    const { repo, run, calls } = createPipeline({ ...task("a"), ...files });
    expect(run()).toMatchObject({ status: 1, error: { message: expect.stringContaining(cause) } });
    expect([calls(), repo.git("status", "--porcelain")]).toEqual([[], ""]);
  });
});

test("a plan outside the checkout runs, and gets its status", () => {
  const { repo, run } = createPipeline({ "../plan/a.md": task("a")["tasks/a.md"] });
  expect(run(["../plan"])).toMatchObject({ status: 0, tasks: [{ id: "a", staged: ["src/a.ts"] }] });
  expect(repo.read("../plan/a.md")).toContain("status: done");
});
