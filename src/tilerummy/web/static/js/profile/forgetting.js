/** What a browser forgets when it stops being somebody's. */

/** Whoever uses it next finds no name, draft or score pad of the last player's. */
export function startAfresh() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("rummy.")) localStorage.removeItem(key);
  }
  location.assign("/");
}
