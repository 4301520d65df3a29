/** What lib/i18n.js reads of a page. Import this first. With no messages, the words stay English. */

const lang = new URL(import.meta.url).searchParams.get("lang") ?? "en";
globalThis.document = { documentElement: { lang }, getElementById: () => null };
