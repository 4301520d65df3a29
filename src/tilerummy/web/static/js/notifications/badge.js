/** Signs that need no permission: a number on the installed app's icon, a dot on the tab's. */

/** @param {number} count how many games wait for this player */
export function showWaiting(count) {
  markTab(count > 0);
  badgeApp(count);
}

/** @param {boolean} marked */
export function markTab(marked) {
  const link = document.querySelector("link[rel=icon]");
  const href = `/static/icons/${marked ? "tile-waiting" : "tile"}.svg`;
  if (link?.getAttribute("href") !== href) link?.setAttribute("href", href);
}

/** @param {number} count */
export function badgeApp(count) {
  navigator.setAppBadge?.(count).catch(() => {});
}
