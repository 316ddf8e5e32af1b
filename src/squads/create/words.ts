// What `squad create` asks and writes, in each language.
import type { Language } from "../../workspace/config.ts";

export const QUESTION_KEYS = [
  "scope",
  "subSquads",
  "personas",
  "workers",
  "skills",
  "keyPeople",
  "linearProjects",
  "blockers",
  "foundation",
] as const;

export type QuestionKey = (typeof QUESTION_KEYS)[number];

const EN = {
  questions: {
    scope: "Scope: what is this squad responsible for, and what is it not?",
    subSquads: "Sub-squads: does it have parts that need a state of their own?",
    personas: "Personas: does it have a voice of its own, or personas, each as a squad or as a skill?",
    workers: "Workers: which scripts or scheduled jobs work for it?",
    skills: "Skills: which repeated tasks should an agent know how to do?",
    keyPeople: "Key people: who decides, who does the work, and whom should a newcomer ask?",
    linearProjects: "Linear projects: which belong to it?",
    blockers: "Blockers: what does it wait for from outside?",
    foundation: "Foundation: which founding documents bind it and all squads below?",
  } satisfies Record<QuestionKey, string>,
  headings: {
    scope: "Function",
    stack: "Stack",
    subSquads: "Sub-squads",
    personas: "Personas",
    keyPeople: "Key people",
    linearProjects: "Linked projects",
    workflows: "Workflows",
    workers: "Workers",
    skills: "Skills",
    foundation: "Documents",
    blockers: "External blockers",
    conventions: "Conventions",
  },
  created: "Squad created.",
  partOf: (parent: string): string => `It is part of ${parent}.`,
  working: (name: string): string => `## Working here

- Begin with \`lembra squad open ${name}\`. A newcomer adds \`--onboarding\`.
- End with \`lembra squad close ${name} --status '…'\`, which updates \`memory/STATE.md\`.`,
  speaksAs: (name: string): string => `Speak and write as ${name}.`,
};

const PT: typeof EN = {
  questions: {
    scope: "Escopo: pelo que este squad responde, e pelo que não responde?",
    subSquads: "Sub-squads: há partes que precisam de um estado próprio?",
    personas: "Personas: ele tem voz própria, ou personas, cada uma como squad ou como skill?",
    workers: "Workers: quais scripts ou rotinas agendadas trabalham para ele?",
    skills: "Skills: quais tarefas repetidas um agente deve saber fazer?",
    keyPeople: "Pessoas-chave: quem decide, quem executa, e a quem um novato deve perguntar?",
    linearProjects: "Projetos do Linear: quais pertencem a ele?",
    blockers: "Bloqueios: o que ele espera de fora?",
    foundation: "Foundation: quais documentos fundadores valem para ele e para todos os squads abaixo?",
  },
  headings: {
    scope: "Função",
    stack: "Stack",
    subSquads: "Sub-squads",
    personas: "Personas",
    keyPeople: "Pessoas-chave",
    linearProjects: "Projetos vinculados",
    workflows: "Fluxos de trabalho",
    workers: "Workers",
    skills: "Skills",
    foundation: "Documentos",
    blockers: "Bloqueios externos",
    conventions: "Convenções",
  },
  created: "Squad criado.",
  partOf: (parent) => `Faz parte de ${parent}.`,
  working: (name) => `## Como trabalhar aqui

- Comece com \`lembra squad open ${name}\`. Quem acabou de chegar acrescenta \`--onboarding\`.
- Termine com \`lembra squad close ${name} --status '…'\`, que atualiza \`memory/STATE.md\`.`,
  speaksAs: (name) => `Fale e escreva como ${name}.`,
};

export type Words = typeof EN;

export const WORDS: Record<Language, Words> = { en: EN, pt: PT };
