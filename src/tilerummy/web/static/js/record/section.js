/** My record, on the profile page. */

/** @param {HTMLElement} element an empty card */
export async function show(element) {
  element.hidden = true;
}
