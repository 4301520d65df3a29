/** A position that is being entered, with its undo history. It sends `change` events. No DOM. */

/** @import { Position } from "../protocol.js" */

export class Entry extends EventTarget {
  /** @param {Position} position @param {Position[]} [past] */
  constructor(position, past = []) {
    super();
    this.position = position;
    this.past = past;
  }

  /** @param {Partial<Position>} changes */
  change(changes) {
    const position = { ...this.position, ...changes };
    if (JSON.stringify(position) !== JSON.stringify(this.position)) this.past.push(this.position);
    this.#show(position);
  }

  undo() {
    this.#show(this.past.pop() ?? this.position);
  }

  /** @param {Position} position */
  #show(position) {
    this.position = position;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * These faces, less one copy for each of `taken`.
 * @param {string[]} faces
 * @param {string[]} taken
 */
export function minus(faces, taken) {
  const left = [...faces];
  for (const face of taken) if (left.includes(face)) left.splice(left.indexOf(face), 1);
  return left;
}
