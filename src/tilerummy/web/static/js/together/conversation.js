/** A table's chat as this tab knows it: the saved lines, and the player's own that are on their way. */

/** @import { Ack, Chat, ChatLine, HintAnswer, Refused } from "../protocol.js" */
/**
 * @typedef {object} Unsent
 * @property {string} id of its command, by which the server saves it only once
 * @property {string} text
 * @property {string} [refusal] why it was not saved
 */

/** It has the event `change`. */
export class Conversation extends EventTarget {
  /** @type {ChatLine[]} */
  lines = [];
  /** They outlast a reload. @type {Unsent[]} */
  unsent;
  /** The server's last word on what is read and who is muted. @type {Chat | undefined} */
  latest;

  /**
   * @param {(line: {id: string, text: string}) => Promise<Ack | HintAnswer | Refused>} deliver
   * @param {Pick<Storage, "getItem" | "setItem">} storage
   * @param {string} key under which the unsent lines are stored
   */
  constructor(deliver, storage, key) {
    super();
    this.deliver = deliver;
    this.unsent = JSON.parse(storage.getItem(key) ?? "[]");
    this.addEventListener("change", () => storage.setItem(key, JSON.stringify(this.unsent)));
    for (const line of this.unsent) if (!line.refusal) this.#send(line);
  }

  /**
   * Returns the lines by others that are new and unread, but none of the history on arriving.
   * @param {Chat} chat
   */
  receive(chat) {
    const known = this.latest ? (this.lines.at(-1)?.number ?? 0) : Infinity;
    this.latest = chat;
    this.lines = chat.whole ? chat.lines : [...this.lines, ...chat.lines];
    this.unsent = this.unsent.filter(({ id }) => !chat.lines.some((line) => line.id === id));
    this.#changed();
    return chat.lines.filter(({ number, mine }) => !mine && number > Math.max(known, chat.read));
  }

  /** @param {Unsent} line */
  say(line) {
    this.unsent = [...this.unsent, line];
    return this.#send(line);
  }

  /** @param {Unsent} line one that was refused */
  retry(line) {
    line.refusal = undefined;
    return this.#send(line);
  }

  /** @param {Unsent} line */
  drop(line) {
    this.unsent = this.unsent.filter((other) => other !== line);
    this.#changed();
  }

  /**
   * A line that is acknowledged stays among the unsent until the saved one takes its place.
   * @param {Unsent} line
   */
  async #send(line) {
    this.#changed();
    const answer = await this.deliver({ id: line.id, text: line.text });
    if (answer.type !== "refused") return;
    line.refusal = answer.message;
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
