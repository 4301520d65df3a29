/** My name. The profile has it, and learns it from the first seat that I take under one. */

import { api } from "./api.js";
import { recall, remember } from "./preferences.js";

/** What a name field starts from: the profile's name, or else what this browser remembers. */
export async function myName() {
  const { name } = await api("GET /api/profile");
  if (name) remember("name", null);
  return name || recall("name", "");
}

/** The name for a seat that is taken without asking. If empty, the server gives the profile's. */
export async function unaskedName() {
  if (recall("name", "")) await myName();
  return recall("name", "");
}
