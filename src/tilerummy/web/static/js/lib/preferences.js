/** What this browser remembers. Language and theme are cookies, as the server draws with them. */

import { api } from "./api.js";
import { language } from "./i18n.js";

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  return JSON.parse(localStorage.getItem(`rummy.${name}`) ?? "null") ?? otherwise;
}

/**
 * @param {string} name
 * @param {unknown} value anything that JSON can hold; `null` forgets
 */
export function remember(name, value) {
  if (value === null || value === undefined) localStorage.removeItem(`rummy.${name}`);
  else localStorage.setItem(`rummy.${name}`, JSON.stringify(value));
}

/** Go from light to dark, or back. Choosing the device's own theme means following it again. */
export async function switchTheme() {
  const root = document.documentElement;
  const next = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  const theme = matchMedia(`(prefers-color-scheme: ${next})`).matches ? "auto" : next;
  root.dataset.theme = theme;
  await api("POST /api/preferences", { body: { theme } });
}

/** The language that the switch leads to, named in itself. @type {{code: "en" | "el", name: string}} */
export const otherLanguage =
  language === "el" ? { code: "en", name: "English" } : { code: "el", name: "Ελληνικά" };

export async function switchLanguage() {
  await api("POST /api/preferences", { body: { language: otherLanguage.code } });
  location.reload();
}
