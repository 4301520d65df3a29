/** The stylesheets that only playing with others needs. Importing this starts their download. */

import { h } from "../lib/dom.js";

export const styled = Promise.all(
  ["setup", "together"].map(
    (name) =>
      new Promise((settle) => {
        const sheet = { rel: "stylesheet", href: `/static/css/${name}.css` };
        document.head.append(h("link", { ...sheet, onload: settle, onerror: settle }));
      }),
  ),
);
