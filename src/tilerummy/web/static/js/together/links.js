/** Links for another device, each with its QR code: an invitation, or one that carries a seat. */

import { api, randomId } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { button, h, icon } from "../lib/dom.js";
import { redraw, submitting } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { linkBox } from "../lib/link-box.js";
import { seatName } from "../lib/seats.js";
import { styled } from "./styles.js";

/** @import { Page } from "../play/page.js" */
/** @import { Link } from "../protocol.js" */

/** @param {string} table */
export function invitationPanel(table) {
  return linkPanel(() => api("GET /api/tables/{table_id}/invite", { table_id: table }));
}

/** @param {string} table */
export async function openInvitation(table) {
  openDialog(_("Invite friends"), await invitationPanel(table));
}

/**
 * On a shared device, first ask whose seat is to move.
 * @param {Page} page
 */
export function openCarry(page) {
  const { seats = [], you } = page.state ?? {};
  if (!you || you.seats.length < 2) return openPrivateLink(page, null);
  /** @param {string} label @param {number | null} seat */
  const choice = (label, seat) =>
    button(label, () => {
      dialog.close();
      return openPrivateLink(page, seat);
    });
  const dialog = openDialog(_("Who is moving?"), [
    ...you.seats.map((seat) => choice(seatName(seats, seat), seat)),
    choice(_("Everybody on this device"), null),
  ]);
}

/**
 * @param {Page} page
 * @param {number | null} seat null for all of this device's
 */
async function openPrivateLink(page, seat) {
  const warning = _("Open this link on your other device. Keep it private: it takes your seat.");
  const request = { table_id: page.id, body: { id: randomId(), seat } };
  const held = page.state?.you.seats.length;
  const panel = await linkPanel(() => api("POST /api/tables/{table_id}/carry", request), warning);
  const dialog = openDialog(_("Move to another device"), panel);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  page.onState(({ you }) => you.seats.length === held || dialog.close(), closed.signal);
}

/**
 * @param {() => Promise<Link & {code?: string}>} fetchLink
 * @param {string} [warning] to read before using the link
 */
async function linkPanel(fetchLink, warning) {
  const panel = h("div", { class: "stack" });
  const problem = h("p", { class: "notice error", role: "alert" });

  /** @param {boolean} on */
  function wifiButton(on) {
    const turn = async () => {
      await api("PUT /api/wifi", { body: { on } });
      await draw();
    };
    const look = on ? "button primary large" : "button quiet";
    return h(
      "button",
      { type: "button", id: "wifi", class: look, onclick: submitting(turn, problem) },
      icon("wifi"),
      on ? _("Invite people on this Wi-Fi") : _("Stop sharing on this Wi-Fi"),
    );
  }

  async function draw() {
    const { url, qr, code, wifi } = await fetchLink();
    redraw(
      panel,
      Boolean(url && warning) && h("p", { class: "notice" }, warning),
      ...(url && qr ? ways(url, qr, code) : [h("p", {}, unreachable(wifi))]),
      wifi !== "unavailable" && wifiButton(wifi === "off"),
      problem,
    );
  }

  await Promise.all([draw(), styled]);
  return panel;
}

/** @param {Link["wifi"]} wifi */
function unreachable(wifi) {
  return wifi === "off"
    ? _(
        "For now only this computer can reach the game. Let in the phones on your Wi-Fi, and you get a link for them.",
      )
    : _("No other device can reach this game. Connect the computer that runs it to a network.");
}

/**
 * @param {string} url
 * @param {string} qr
 * @param {string} [code]
 */
function ways(url, qr, code) {
  const typed = code && [
    h("span", {}, _("Or open {site} and type the code:", { site: new URL(url).host })),
    h("strong", { class: "code", translate: "no" }, code),
  ];
  return [
    h(
      "div",
      { class: "scan" },
      h("img", { class: "qr", src: qr, alt: _("QR code of the link") }),
      h("p", {}, h("span", {}, _("Point a phone's camera at the square.")), typed),
    ),
    linkBox(url),
  ];
}
