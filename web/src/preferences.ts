import { createStore, useStore } from "./store.ts";
import { en, type Words } from "./words/en.ts";
import { pt } from "./words/pt.ts";

export type Locale = "en" | "pt-BR";
export type Theme = "auto" | "light" | "dark";

const preferred = navigator.languages.find((tag) => /^(?:en|pt)\b/i.test(tag));
const locale = createStore(
  (localStorage.getItem("lembra.locale") ?? (preferred?.startsWith("pt") ? "pt-BR" : "en")) as Locale,
);
const theme = createStore((localStorage.getItem("lembra.theme") ?? "auto") as Theme);

function apply(): void {
  document.documentElement.lang = locale.get();
  document.documentElement.dataset.theme = theme.get();
}
apply();

export function usePreferences(): { locale: Locale; theme: Theme } {
  return { locale: useStore(locale), theme: useStore(theme) };
}

export function prefer(name: "locale" | "theme", value: string): void {
  localStorage.setItem(`lembra.${name}`, value);
  if (name === "locale") locale.set(value as Locale);
  else theme.set(value as Theme);
  apply();
}

export function useWords(): Words {
  return useStore(locale) === "pt-BR" ? pt : en;
}

export const format = {
  number: (value: number): string => value.toLocaleString(locale.get()),
  time: (iso: string): string =>
    new Date(iso).toLocaleString(locale.get(), { dateStyle: "medium", timeStyle: "short" }),
  clock: (iso: string): string => new Date(iso).toLocaleTimeString(locale.get(), { timeStyle: "medium" }),
  /** A day as typed in an item, which may be no date at all. */
  day: (text: string): string =>
    /^\d{4}-\d\d-\d\d$/.test(text)
      ? new Date(`${text}T12:00`).toLocaleDateString(locale.get(), { dateStyle: "medium" })
      : text,
  dollars: (value: number): string =>
    value.toLocaleString(locale.get(), { style: "currency", currency: "USD" }),
  duration(ms: number): string {
    const seconds = Math.round(ms / 1000);
    return seconds < 60
      ? `${(Math.round(ms / 100) / 10).toLocaleString(locale.get())} s`
      : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  },
};
