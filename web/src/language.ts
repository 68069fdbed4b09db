// The page holds its words in both languages, and the style sheet hides one. So a switch redraws
// nothing, and loses nothing.
import { recall } from "./storage";

export const LANGUAGES = ["en", "ru"] as const;

export type Language = (typeof LANGUAGES)[number];

export type Words = Record<Language, string>;

export function say(en: string, ru: string): Words {
  return { en, ru };
}

/** Joins sentences, and leaves out those that are false. */
export function sentences(...parts: (Words | false)[]): Words {
  const given = parts.filter((part) => part !== false);
  return say(given.map(({ en }) => en).join(" "), given.map(({ ru }) => ru).join(" "));
}

export function formatNumber(number: number): Words {
  return say(number.toLocaleString("en"), number.toLocaleString("ru"));
}

export function preferredLanguage(): Language {
  const wishes = [recall("localStorage", "language"), ...navigator.languages];
  const known = wishes.flatMap((wish) => LANGUAGES.filter((code) => wish?.split("-")[0] === code));
  return known[0] ?? "en";
}
