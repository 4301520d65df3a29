/**
 * A live list that never moves a button which is on the screen, since a thumb may be on its way.
 *
 * A row that has left keeps its place, and after a while a new one may take that over. Rows come
 * and go in any other way only where nothing that can be pressed would move. Failing that, the new
 * ones wait until the list is drawn afresh.
 */

// Long enough to see that a row has ended, so that a tap meant for it lands on no other.
export const LINGER_MS = 3000;

/**
 * @template Item
 * @typedef {{element: HTMLElement, show(item: Item): void, end(): void}} Row
 */

/** @template Item */
export class SteadyList {
  /** @type {Map<string, Row<Item>>} */
  #rows = new Map();
  /** When each row that has left did so. @type {Map<HTMLElement, number>} */
  #ended = new Map();
  #section;
  #list;
  #column;
  #newRow;

  /**
   * @param {HTMLElement} section it holds a `ul`, and is hidden while that is empty
   * @param {HTMLElement} column all that the list can push down
   * @param {() => Row<Item>} newRow
   */
  constructor(section, column, newRow) {
    this.#section = section;
    this.#list = /** @type {HTMLElement} */ (section.querySelector("ul"));
    this.#column = column;
    this.#newRow = newRow;
  }

  /** Whether some row only keeps its place. */
  get lingering() {
    return this.#ended.size > 0;
  }

  /**
   * Show just these, in this order, whatever moves.
   * @param {Map<string, Item>} items by id
   */
  redraw(items) {
    this.#ended.clear();
    this.#column.style.minHeight = "";
    this.#rows = new Map([...items].map(([id, item]) => [id, this.#rowFor(item)]));
    this.#list.replaceChildren(...[...this.#rows.values()].map((row) => row.element));
    this.#section.hidden = !items.size;
  }

  /**
   * Show as much of these as can be shown with nothing moving.
   * @param {Map<string, Item>} items by id
   * @returns {number} how many have to wait
   */
  update(items) {
    // A page that grew shorter while scrolled to its end would slide down as a whole.
    this.#column.style.minHeight = scrollY > 0 ? `${heightOf(this.#column)}px` : "";
    for (const [id, row] of this.#rows) {
      const item = items.get(id);
      if (item === undefined || !this.#keepsRoom(row.element, () => row.show(item))) this.#end(id);
    }
    let waiting = 0;
    for (const [id, item] of items) {
      if (this.#rows.has(id)) continue;
      const row = this.#rowFor(item);
      if (this.#takeOver(row.element) || this.#append(row.element)) this.#rows.set(id, row);
      else waiting += 1;
    }
    for (const place of this.#vacant()) {
      if (this.#movesButton(place)) continue;
      place.remove();
      this.#ended.delete(place);
    }
    this.#section.hidden = !this.#list.children.length;
    return waiting;
  }

  /** @param {Item} item */
  #rowFor(item) {
    const row = this.#newRow();
    row.show(item);
    return row;
  }

  /** @param {string} id */
  #end(id) {
    const row = /** @type {Row<Item>} */ (this.#rows.get(id));
    // Its present height may be one that `keepsRoom` has just had to refuse.
    row.element.style.height ||= `${heightOf(row.element)}px`;
    row.end();
    this.#rows.delete(id);
    this.#ended.set(row.element, Date.now());
  }

  #vacant() {
    const due = Date.now() - LINGER_MS;
    return [...this.#ended].flatMap(([place, since]) => (since <= due ? [place] : []));
  }

  /**
   * Change a row. False if it now needs more room than it can be given: it is then cut to size.
   * @param {HTMLElement} element
   * @param {() => void} change
   */
  #keepsRoom(element, change) {
    const [height, pinned] = [heightOf(element), this.#movesButton(element)];
    change();
    if (!pinned || heightOf(element) === height) return true;
    const fits = heightOf(element) < height;
    element.style[fits ? "minHeight" : "height"] = `${height}px`;
    return fits;
  }

  /** @param {HTMLElement} element a new row */
  #takeOver(element) {
    for (const place of this.#vacant()) {
      const [height, pinned] = [heightOf(place), this.#movesButton(place)];
      place.replaceWith(element);
      if (!pinned || heightOf(element) <= height) {
        if (pinned) element.style.minHeight = `${height}px`;
        return this.#ended.delete(place);
      }
      element.replaceWith(place);
    }
    return false;
  }

  /** @param {HTMLElement} element a new row */
  #append(element) {
    if (this.#movesButton(this.#section)) return false;
    this.#list.append(element);
    this.#section.hidden = false;
    return true;
  }

  /**
   * Whether a change in an element's height would move something that can be seen and pressed.
   * @param {HTMLElement} element
   */
  #movesButton(element) {
    return [...this.#column.querySelectorAll("a, button, select")].some((control) => {
      if (element.compareDocumentPosition(control) !== Node.DOCUMENT_POSITION_FOLLOWING)
        return false;
      const { top, bottom } = control.getBoundingClientRect();
      return top < innerHeight && bottom > 0;
    });
  }
}

/** Unlike `offsetHeight`, it is not rounded. @param {HTMLElement} element */
const heightOf = (element) => element.getBoundingClientRect().height;
