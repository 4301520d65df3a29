/** Asking a visitor who has no name for one, before they meet strangers. */

import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { field, nameInput, submitting } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { recall } from "../lib/preferences.js";

/**
 * @param {string} label of the button that goes on
 * @param {(name: string) => Promise<unknown>} goOn
 */
export function askName(label, goOn) {
  const name = nameInput(recall("name", ""), { autofocus: true });
  const submit = async () => {
    if (!name.value.trim()) return name.focus();
    dialog.close();
    await goOn(name.value);
  };
  const why = _("Your opponent will see it. A first name or a nickname is enough.");
  const form = h(
    "form",
    { class: "stack", onsubmit: submitting(submit) },
    field(_("Your name"), name),
    h("p", { class: "muted" }, why),
    h("button", { class: "button primary large" }, label),
  );
  const dialog = openDialog(_("What shall we call you?"), form);
}
