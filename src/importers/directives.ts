// Tells a section that gives instructions from one that describes. All patterns are for folded text.
import type { Nodes } from "mdast";
import { fold } from "../memory/search/words.ts";
import { type Section, sectionsIn } from "./markdown.ts";
import type { SkipReason } from "./types.ts";

const words = (list: string): string => list.trim().split(/\s+/).join("|").replaceAll("_", " ");

const OBLIGATION = new RegExp(
  `\\b(?:${words(`must never always should shall do_not don't avoid prefer forbidden prohibited mandatory not_allowed
    make_sure instead_of ha(?:s|ve)_to (?:is|are)_required needs?_to
    deve devem nunca sempre jamais evite evitar prefira preferir obrigatori\\w+ proibid\\w+ tem_que em_vez_de
    nao_(?:use|faca|crie|pode|podem|\\w+[aei]r|\\w{3,}e)`)})\\b|❌`,
);

const ORDER = new RegExp(
  `^(?:only |apenas |somente |\\w+ly )?(?:${words(`add apply ask assert be break bump call check choose cite clean cover commit confirm consider create
    declare define delete describe do document edit enable ensure escape explain export extract favou?r fix focus follow format
    handle implement import include isolate keep leave limit log maintain make mark match minimi[sz]e mock move name no open
    organi[sz]e pass pin place preserve provide put read record refactor regenerate register reject remember remove replace report
    respect return reuse review run saniti[sz]e search separate set skip split start stop store target test throw treat update
    use validate verify wait wrap write
    (?:adicion|apliqu|aplic|atualiz|busqu|busc|coloqu|coloc|confirm|consult|cri|declar|document|execut|expliqu|explic|implement|limit|
    mock|nome|organiz|pergunt|prioriz|registr|respeit|retorn|reutiliz|revis|rod|separ|test|trat|us|utiliz|valid|verifiqu|verific)(?:e|ar)
    (?:defin|escrev|garant|inclu|remov|segu|sig)(?:a|er|ir) faca fazer leia ler mantenha manter nada_de sem nao(?!_(?:ha|e|existe|tem)\\b)`).replaceAll(
    "||",
    "|",
  )})\\b`,
);

const RULE_HEADING = new RegExp(
  `\\b(?:${words(`rules? conventions? style guidelines? standards? invariants? constraints? polic(?:y|ies) principles?
    practices requirements checklist gotchas pitfalls discipline naming
    regras? convenc\\w+ estilo diretrizes padr(?:ao|oes) restric\\w+ principios praticas nomenclatura`)})\\b`,
);
const DESCRIBING_HEADING = new RegExp(
  `\\b(?:${words(`overview about introduction architecture structure layout stack commands? scripts setup quick_?start
    getting_started references? resources links see_also related background history status purpose why rationale glossary index contents technologies context locations benefits advantages existing how_it_works
    visao_geral sobre introducao arquitetura estrutura comandos? referencias recursos objetivo contexto tecnologias beneficios vantagens relacionad\\w+`)})\\b`,
);

const FURTHER_READING =
  /^\W*(?:(?:documentation |cross-)?references?|referencias?(?: de \w+)?|related(?: \w+)?|\w+ relacionad\w+|see also|(?:learning )?resources)$/;

/** A sentence about the document itself. */
const LEAD_IN =
  /^(?:this (?:file|document|section|guide)|these (?:rules|guidelines)|este (?:arquivo|documento)|you are an? )|\b(?:these|the following|estas|os seguintes|as seguintes) \w+\W*$/;

const CODE = "\uE000";
const LINK = "\uE001";

/** The sentences of a node's prose, with code and links reduced to a mark. */
function statementsOf(node: Nodes): string[] {
  if (node.type !== "paragraph") return "children" in node ? node.children.flatMap(statementsOf) : [];
  const flat = (part: Nodes): string => {
    if (part.type === "inlineCode") return /\.mdc?$/.test(part.value) ? LINK : CODE;
    if (part.type === "link" || part.type === "linkReference") return LINK;
    return "children" in part ? part.children.map(flat).join("") : part.type === "text" ? part.value : " ";
  };
  return fold(flat(node))
    .replaceAll("’", "'")
    .split(/(?<=[.!?])\s+|\n(?=\|)/)
    .map((sentence) =>
      sentence
        .replace(/\s+/g, " ")
        .replace(/^\[.\]/, "")
        .trim(),
    )
    .filter((sentence) => /[a-z\u0100-\uFFFF]/.test(sentence));
}

function isCommandLine(statement: string): boolean {
  return statement.startsWith(CODE) || (statement.length < 60 && /[:—–-] ?\uE000\W*$/.test(statement));
}

function isPointer(statement: string): boolean {
  return /^\W*(?:see|refer to|read|consult|veja|ver|consulte|leia|for .{0,60}see)\b.*\uE001|^\W*\uE001|^@\S+$/.test(
    statement,
  );
}

/** An order opens the sentence, or follows a label or a condition: "Naming: use…", "When unsure, ask…". */
function isOrder(statement: string): boolean {
  const isConditional = /^\W*(?:when|whenever|if|before|after|for|in|quando|se|antes|ao|apos|para)\b/.test(
    statement,
  );
  const clauses = statement.split(isConditional ? /[:,] | [—–→-] / : /: | [—–→] /).slice(0, 2);
  return clauses.some(
    (clause) => ORDER.test(clause.replace(/^[^a-z\uE000\uE001]+/, "")) && clause.trim().includes(" "),
  );
}

/** Among rules a plain statement is a convention, and in a description even an order is most often a how-to. */
export type Setting = "rules" | "description" | "plain";

/** What a heading makes of the text below it, given what lies around it. */
export function settingBelow(heading: string, around: Setting): Setting {
  const text = fold(heading);
  if (RULE_HEADING.test(text)) return "rules";
  return DESCRIBING_HEADING.test(text) ? "description" : around;
}

export function isFurtherReading({ heading }: Section): boolean {
  return FURTHER_READING.test(fold(heading));
}

/** Whether a section only gives the reason for the rule before it, or an example of it. */
export function isSupporting({ heading }: Section): boolean {
  return /^\W*(?:why|rationale|reasons?|motivation|examples?|exceptions?|how to apply|enforcement|scope|good|bad|por que|motivo|exemplos?|excecoes)\b/.test(
    fold(heading),
  );
}

/** Why a section, with its subsections, is no rule. Nothing if it is one. */
export function whyNoRule(section: Section, around: Setting): SkipReason | undefined {
  const blocks = sectionsIn(section).flatMap((one) => one.blocks);
  const statements = blocks.flatMap(({ node }) => statementsOf(node));
  const code = blocks.flatMap(({ node }) => (node.type === "code" ? node : []));
  const heading = fold(section.heading);
  const [opening = ""] = statements;
  if (/^personas?$/.test(heading) || /^(?:i am|i'm|eu sou) (?:an?|the|uma?|[oa]) /.test(opening))
    return "persona";

  if (isFurtherReading(section)) return "pointer";
  // Words that only lead in to the subsections.
  if (code.length === 0 && statements.length === 1 && opening.endsWith(":")) return "description";

  const said = statements.filter((statement) => !isPointer(statement) && !LEAD_IN.test(statement));
  const obligations = said.filter((statement) => OBLIGATION.test(statement)).length;
  const isShell = code.some(({ lang }) => /^((ba|z)?sh|shell|console|powershell)$/.test(lang ?? ""));
  // "Run the tests:" above a command tells how, and not that one must.
  const commands = (one: string): boolean =>
    !isCommandLine(one) && !(isShell && one.endsWith(":")) && isOrder(one);
  const orders = said.filter((one) => !OBLIGATION.test(one) && commands(one)).length;
  const share = (obligations + orders) / Math.max(1, said.length);
  const pointers = statements.filter(isPointer).length;
  const mostlyPoints =
    (pointers >= said.length && orders === 0) ||
    (isPointer(opening) && said.length < 3 && code.length === 0 && orders < said.length);
  if (pointers > 0 && obligations === 0 && mostlyPoints) return "pointer";

  const setting = settingBelow(section.heading, around);
  const prose = said.filter((one) => !isCommandLine(one) && !one.endsWith(":") && !one.startsWith("|"));
  if (OBLIGATION.test(heading) && said.length + code.length > 0) return undefined;
  if (
    setting === "description"
      ? obligations > 0 && share >= (obligations > 1 ? 0.3 : 0.5)
      : share >= 0.2 || obligations >= 3
  )
    return undefined;

  // A rule comes first, and its reasons may be long.
  if (setting !== "description" && said[0] !== undefined && (OBLIGATION.test(said[0]) || commands(said[0])))
    return undefined;

  if (code.some(({ value }) => /[├└]──|^\s*[\w.<>-]+\/\s*(#.*)?$/m.test(value))) return "directory tree";
  if (/command|comando|script/.test(heading) || (isShell && prose.length < 2)) return "command list";
  if (setting !== "description" && isOrder(heading) && said.length + code.length > 0) return undefined;
  if (
    setting === "rules" &&
    said.some((one) => !one.startsWith("|") && (code.length > 0 || !one.endsWith(":")))
  )
    return undefined;
  return code.length > 0 && said.length < 3 ? "example" : "description";
}

/** "You are the reviewer…" gives one agent a role. "You are an expert in Svelte" only opens a team's rules. */
export function isPersona(outline: Section, path: string): boolean {
  const opening = sectionsIn(outline)
    .flatMap(({ blocks }) => blocks)
    .slice(0, 2)
    .flatMap(({ node }) => statementsOf(node));
  const role = opening.find((one) =>
    /^(?:you are|you're|act as|voce e|atue como) (?!not |working |allowed |free |expected )/.test(one),
  );
  if (role === undefined) return false;
  const isPreamble =
    /\b(?:expert|senior|experienced|proficient|assistant|especialista|experiente|assistente)\b/.test(role);
  return !isPreamble || /(?:^|\/)(?:agents|agentes|personas|roles)\//.test(path);
}
