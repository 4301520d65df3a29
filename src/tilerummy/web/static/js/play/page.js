/**
 * What the parts of the play page share. Each part is a module with an `install(page)`.
 *
 * Events: `received` (`latest` changed), `state` (`state` changed), and `status` (anything else
 * that bears on what the player should do next).
 */

import { Board } from "../board/board.js";
import { toast } from "../lib/dialogs.js";
import { byId, h } from "../lib/dom.js";
import { Connection } from "./connection.js";

/** @import { ClientMessage, Command, GameEvent, ServerMessage, State } from "../protocol.js" */
/**
 * A command without the fields that are filled in for it.
 * @template [Kind=Command]
 * @typedef {Kind extends Command ? Omit<Kind, "id" | "revision"> : never} CommandBody
 */

export class Page extends EventTarget {
  id = byId("game").dataset.table ?? "";
  board = new Board({ table: byId("table"), rack: byId("rack"), mode: "view" });
  slots = { lobby: byId("lobby"), banner: byId("banner"), tools: byId("tools") };
  /** Asked each time that the menu is drawn. @type {(() => HTMLElement | null | false)[]} */
  menuItems = [];
  /** The same for the score sheet. @type {(() => HTMLElement | null | false)[]} */
  sheetItems = [];

  /** The newest state. @type {State | null} */
  latest = null;
  /** The state on show, which lags while others' moves are played out. @type {State | null} */
  state = null;
  /** This round's events, up to `state`. @type {GameEvent[]} */
  events = [];
  /** @type {"connecting" | "open" | "lost" | "gone"} */
  link = "connecting";
  /** What the prompt says in place of its own sentence. */
  remark = "";

  /** @type {HTMLElement[]} */
  #badges = [];
  #connection = new Connection(
    `/api/tables/${this.id}/socket`,
    (message) => this.#receive(message),
    (gone) => {
      this.link = gone ? "gone" : "lost";
      this.emit("status");
    },
  );

  get myTurn() {
    const { round, you } = this.state ?? {};
    return Boolean(round && round.phase !== "over" && round.turn === you?.seat);
  }

  /** @param {ClientMessage} message */
  send(message) {
    this.#connection.send(message);
  }

  /**
   * The server's answer, or null once its refusal has been shown.
   * @param {CommandBody} body
   * @param {State | null} [basis] the state on which the player decided
   */
  async command(body, basis = this.latest) {
    const answer = await this.#connection.command({ ...body, revision: basis?.revision ?? 0 });
    if (answer.type !== "refused") return answer;
    toast(answer.problems[0]?.message ?? answer.message);
    return null;
  }

  /**
   * Call `listener` with each message of a type.
   * @template {ServerMessage["type"]} Type
   * @param {Type} type
   * @param {(message: Extract<ServerMessage, {type: Type}>) => void} listener
   */
  onMessage(type, listener) {
    this.addEventListener(`message:${type}`, (event) => {
      listener(/** @type {CustomEvent} */ (event).detail);
    });
  }

  /**
   * A small slot in a seat's chip.
   * @param {number} seat
   */
  badge(seat) {
    this.#badges[seat] ??= h("span", { class: "chip-badge" });
    return this.#badges[seat];
  }

  /**
   * Put a sentence in the prompt until the draft, the selection or the turn changes.
   * @param {string} text
   */
  say(text) {
    this.remark = text;
    this.emit("status");
  }

  /** @param {string} name @param {unknown} [detail] */
  emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "refused" && message.code === "damaged") this.remark = message.message;
    else if (message.type === "refused") toast(message.message);
    if (message.type === "state") {
      this.latest = message;
      this.link = "open";
      this.emit("received");
    }
    this.emit(`message:${message.type}`, message);
  }
}
