import { expect, test } from "vitest";
import { readAdr } from "../../src/importers/records/adr.ts";
import { createRepo } from "../support/repo.ts";
import { openSession } from "../support/session.ts";

const nygard = (title, status, decision = "We will do it.") =>
  `# ${title}\n \nDate: 2024-03-01\n \n## Status\n \n${status}\n \n## Context\n\nIt was slow.\n\n## Decision\n\n${decision}\n\n## Consequences\n\nMore work.\n`;
const withHeader = (header) => `# 7. Title\n\n${header}\n\n## Context\n\nText.\n\n## Decision\n\nText.\n`;

test("a record's item holds its decision and points to the file, whose whole text is searched", () => {
  const text = nygard("3. Queue in Postgres", "Accepted", "We keep jobs in a table.").replace(
    "It was slow.",
    "RabbitMQ was slow.",
  );
  const repo = createRepo({ "docs/architecture/decisions/0012-queue.md": text });
  const [item] = repo.json(["import"]).items;
  expect(item).toMatchObject({
    kind: "decision",
    status: "active",
    title: "Queue in Postgres",
    why: "We keep jobs in a table.\n\nFull record: docs/architecture/decisions/0012-queue.md",
    created: "2024-03-01",
    source: "docs/architecture/decisions/0012-queue.md",
  });
  expect(item.author).toBeUndefined();
  expect(repo.ids(["search", "rabbitmq"])).toEqual([item.id]);
});

test.each([
  [nygard("T", "Approved"), "active"],
  [nygard("T", "Pending"), "proposed"],
  [nygard("T", "Partly superseded"), "active"],
  [nygard("T", "Deprecated"), "obsolete"],
  [nygard("T", "Accepted\n\nSuperseded by [9. Other](0009-other.md)"), "obsolete"],
  [nygard("T", "Rejeitada").replace("Status", "Situação"), "obsolete"],
  [withHeader("status: proposed\ndate: 2024-03-01"), "proposed"],
  [withHeader("- **Status:** Aceito\n- **Superseded by:** none"), "active"],
  [withHeader("Status: Accepted\n\n**Superseded in part by [ADR 9](0009-other.md).**"), "active"],
  [withHeader("- **Status**: Accepted (clause 2 updated by ADR-0009)"), "active"],
  [withHeader("| Status | Substituída pela ADR-9 |"), "obsolete"],
  [nygard("T", "Superseded by [9. Read-only replicas](0009-read-only.md)"), "obsolete"],
  [nygard("T", "Accepted - superseded by ADR-0009"), "obsolete"],
  [nygard("T", "~~Accepted~~ Deprecated"), "obsolete"],
  [nygard("T", "- 2022-01-01 Proposed\n- 2022-02-01 Accepted"), "active"],
  [nygard("T", "- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected"), "active"],
  [nygard("T", "Under discussion"), "proposed"],
  [nygard("T", "Superseded by [ADR-9](0009-a.md). Kept for historical reference only."), "obsolete"],
  [nygard("T", "Substituída pela ADR-0009, mantida apenas como histórico."), "obsolete"],
  [nygard("T", "Superseded by ADR-0009, for the retries only."), "active"],
  [nygard("T", "Accepted (superseded by ADR-0009)"), "obsolete"],
  [nygard("T", "Accepted (superseded by ADR-0009 as to retries)"), "active"],
  [nygard("T", "Accepted, then superseded by ADR-0009"), "obsolete"],
  [nygard("T", "Accepted\n\nThis ADR has been superseded by [ADR-9](0009-a.md)."), "obsolete"],
  [nygard("T", "Accepted\n\nThe retry clause was later superseded by ADR-0009."), "active"],
  [nygard("T", "Accepted in May, after the first draft was\nrejected by the security team."), "active"],
  [nygard("T", "Accepted\n\nRejected alternatives are listed below."), "active"],
  [nygard("T", "Accepted\n\nDeprecated on 2025-01-01"), "obsolete"],
  [nygard("T", "Proposed\n\nFinal decision is due in March."), "proposed"],
  [withHeader("**Date:** 2024-01-01 | **Status:** Rejected"), "obsolete"],
  [withHeader("| Status | Date |\n|---|---|\n| Rejected | 2024-01-01 |"), "obsolete"],
  [withHeader("## Metadata\n\nStatus da decisão: Rejeitada"), "obsolete"],
  [withHeader("```yaml\nstatus: rejected\n```"), "active"],
  [`---\nstatus: on hold\n---\n${withHeader("")}`, "proposed"],
  [`---\nstatus: "superseded by ADR-0009"\n---\n${withHeader("")}`, "obsolete"],
])("record %# keeps the status that its team gave it", (text, status) => {
  expect(readAdr("adr/0007-title.md", text).status).toBe(status);
});

test("in a Portuguese MADR the decision is the outcome, and not the drivers", () => {
  const text = `---\nstatus: "accepted"\ndate: "2025-01-09"\n---\n# ADR-0004: Relógio injetado\n\n## Drivers da decisão\n\n- Testes.\n\n## Resultado da decisão\n\nEscolhida: injetar.\n\n### Consequências\n\nMais um parâmetro.\n`;
  expect(readAdr("adr/0004-relogio.md", text)).toMatchObject({
    title: "Relógio injetado",
    why: "Escolhida: injetar.\n\nFull record: adr/0004-relogio.md",
    created: "2025-01-09",
  });
});

test("supersession chains are linked, by file name and not by heading, and a partial one replaces nothing", () => {
  const repo = createRepo({
    "adr/0001-a.md": nygard("3. A", "Superseded by [the next one](0002-b.md)"),
    "adr/0002-b.md": withHeader(
      "Status: Superseded by [ADR-0003](0003-c.md) and ADR-0004 (each takes a part)",
    ).replace("7. Title", "3. B"),
    "adr/0003-c.md": nygard("C", "Accepted"),
    "adr/0004-d.md": nygard("D", "Accepted"),
    "adr/0005-e.md": withHeader("Status: Accepted\n\nSupersedes: ADR-0004").replace("Title", "E"),
    "adr/0006-f.md": withHeader("Status: Accepted\n\nSupersedes the retry clause of ADR-0003.").replace(
      "Title",
      "F",
    ),
    "adr/0007-g.md": withHeader("Status: Draft\n\nSupersedes: ADR-0006").replace("Title", "G"),
    "other/adr/0004-z.md": nygard("Z", "Accepted"),
  });
  const { items } = repo.json(["import"]);
  const titleOf = (id) => items.find((item) => item.id === id).title;
  expect(
    items.map(({ title, status, links }) =>
      `${title} ${status} ${(links.replaces ?? []).map(titleOf)}`.trim(),
    ),
  ).toEqual([
    "A obsolete",
    "B obsolete A",
    "C active B",
    "D obsolete B",
    "E active D",
    "F active",
    "G proposed F",
    "Z active",
  ]);
  expect(repo.lembra(["import"])).toMatch(/Proposed by their own team.*\n {2}\w{6} {2}G\n/);
  expect(repo.json(["import", "--confirm"]).items.find(({ title }) => title === "G").status).toBe("proposed");
  expect(repo.attempt(["doctor"]).status).toBe(0);
});

test("records are found wherever they are, and indexes, templates and other numbered files are not", () => {
  const record = nygard("T", "Accepted");
  const records = ["design/0003-anywhere.md", "docs/ADR-12-flat.md", "specs/adrs/0000-first-real-one.md"];
  const others = ["specs/adrs/README.md", "specs/adrs/adr-template.md", "specs/adrs/0000-template.md"];
  const repo = createRepo({
    ...Object.fromEntries([...records, ...others].map((path) => [path, record])),
    "blog/2024-hello.md": "# Hello\n",
  });
  const { items, skipped } = repo.json(["import"]);
  expect(items.map(({ source }) => source)).toEqual(records);
  expect(skipped.map(({ source }) => source).sort()).toEqual(others.sort());
});

test("a decision log gives one decision for each dated heading, for the folder that keeps it", () => {
  const log =
    "# Decisões\n\n## 2026-05-20 — Publicar às terças\n\n**Decisão:** dois por semana.\n\n## Sem capa (21/05/2026)\n\nPesa demais.\n\n## Pendências\n\nNada.\n";
  const repo = createRepo({ "times/blog/memory/decisions.md": log });
  expect(repo.json(["import"])).toMatchObject({
    items: [
      {
        title: "Publicar às terças",
        why: "**Decisão:** dois por semana.",
        created: "2026-05-20",
        status: "active",
        files: ["times/blog"],
      },
      { title: "Sem capa", created: "2026-05-21" },
    ],
    skipped: [{ reason: "not a record", detail: "Pendências" }],
  });
  expect(openSession(repo).read("times/blog/post.md").ids).toHaveLength(2);
});
