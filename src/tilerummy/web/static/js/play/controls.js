/** The prompt, the main button, the stacks and the editing buttons: where moves are made. */

import { toast } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { currentInstruction } from "./instruction.js";
import { speak } from "./narration.js";
import { drawPool, showDiscards, stepBetweenStacks } from "./pool.js";
import { showPrompt } from "./prompt.js";
import { Verdicts } from "./verdict.js";

/** @import { Instruction } from "./instruction.js" */
/** @import { CommandBody, Page } from "./page.js" */

// A second tap this soon and this near is half of a double tap.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

/** @param {Page} page */
export function install(page) {
  new Controls(page).listen();
}

class Controls {
  /** @type {Instruction} */
  #instruction = { label: "" };
  /** From a move until the state that it led to is on show, no other move can be made. */
  #busy = false;
  #title = document.title;
  /** @type {MouseEvent | undefined} */
  #lastTap;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.verdicts = new Verdicts(page);
  }

  listen() {
    const { page } = this;
    const { board } = page;
    page.addEventListener("state", () => {
      this.#busy = false;
      if (page.state) drawPool(page.state);
      this.#draw();
    });
    page.addEventListener("status", () => this.#draw());
    board.addEventListener("select", () => page.say(""));
    // Off turn the table changes by others' moves, which the prompt is then telling of.
    board.addEventListener("change", () => page.say(page.myTurn ? "" : page.remark));
    board.addEventListener("zone", () => this.#instruction.action === "discard" && this.#act());

    byId("main-button").onclick = (event) => this.#press(event);
    addEventListener("keydown", (event) => {
      const shortcut = event.key === "Enter" && (event.ctrlKey || event.metaKey);
      if (!shortcut || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!event.repeat) this.#act();
    });
    byId("undo").onclick = () => board.undo();
    byId("redo").onclick = () => board.redo();
    byId("reset").onclick = () => board.mode === "play" && board.reset();
    byId("sort-runs").onclick = () => board.sort("runs");
    byId("sort-groups").onclick = () => board.sort("groups");
    byId("discards").onclick = () => showDiscards(page.state?.round?.discards ?? []);
    byId("stacks").onkeydown = stepBetweenStacks;
    byId("stacks").onclick = ({ target }) => {
      const pile = /** @type {Element} */ (target).closest("button");
      if (pile) this.#drawFrom(Number(pile.value));
    };
  }

  /**
   * The main button changes its meaning when pressed, so the second half of a double tap is
   * dropped. `detail` is 0 for a key, but cannot count taps: on an iPhone it is never 2.
   * @param {MouseEvent} tap
   */
  #press(tap) {
    const last = this.#lastTap;
    const soon = last && tap.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
    if (tap.detail && soon && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX) return;
    this.#lastTap = tap;
    this.#act();
  }

  #act() {
    const { page } = this;
    const { board } = page;
    switch (this.#instruction.action) {
      case "place":
        return board.layNew();
      case "reset":
        return board.reset();
      case "lay":
        return this.#move({ type: "lay", table: board.table });
      case "draw":
        return this.#drawFrom(page.state?.round?.stack_sizes.findIndex(Boolean) ?? 0);
      case "discard":
        return this.#move({ type: "discard", tile: board.selected[0].face });
      case "pass":
        return this.#move({ type: "pass" });
      case "scores":
        return page.emit("scores");
      case "home":
        return location.assign("/");
    }
  }

  /** @param {number} stack */
  #drawFrom(stack) {
    const { board, myTurn } = this.page;
    if (!myTurn) toast(_("It is not your turn."));
    else if (board.changed && board.mode === "play") {
      toast(_("First press Done, or take your tiles back."));
    } else this.#move({ type: "draw", stack });
  }

  /** @param {CommandBody} body */
  async #move(body) {
    if (this.#busy) return;
    this.#busy = true;
    this.#draw();
    if (await this.page.command(body, this.page.state)) return;
    this.#busy = false;
    this.#draw();
  }

  #draw() {
    const { page } = this;
    const { board } = page;
    const instruction = currentInstruction(page, this.verdicts.problems);
    this.#instruction = instruction;
    const offline = page.link === "lost" && _("No connection. Your game is safe; trying again…");
    const text = offline || page.remark || instruction.text;
    const isNew = text && showPrompt(text, offline ? "wrong" : instruction.tone);
    // Others' moves are spoken more fully as they happen.
    if (isNew && (offline || page.myTurn || !page.remark)) speak(text);

    const main = byId("main-button");
    main.textContent = instruction.label;
    main.hidden = !instruction.label;
    main.dataset.action = this.#busy ? "" : (instruction.action ?? "");
    main.classList.toggle(
      "gold",
      Boolean(instruction.action && instruction.tone && instruction.tone !== "wrong"),
    );
    enable("main-button", Boolean(main.dataset.action));
    enable("undo", board.canUndo);
    enable("redo", board.canRedo);
    enable("reset", board.changed && board.mode === "play");
    byId("stacks").classList.toggle("due", instruction.action === "draw");

    const discarding = page.myTurn && page.state?.round?.phase === "discard";
    byId("game").classList.toggle("discarding", discarding);
    board.zones = discarding ? [byId("discards")] : [];
    document.title = page.myTurn ? `${_("Your turn")} · ${this.#title}` : this.#title;
  }
}

/**
 * Not `disabled`, which would take the focus from under a keyboard.
 * @param {string} id
 * @param {boolean} enabled
 */
function enable(id, enabled) {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}
