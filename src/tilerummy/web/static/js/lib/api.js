/** Requests to the server. */

import { _ } from "./i18n.js";

/** A request that failed. Its `message` is fit to show to the player. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server was not reached
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * The server's JSON answer: to a GET, or to a POST if there is a body. Throws `ApiError`.
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export async function api(path, body, method = body === undefined ? "GET" : "POST") {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new ApiError(_("The game cannot be reached. Check the connection and try again."), 0);
  });
  // An empty answer, or a proxy's error page, is not JSON.
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const message = answer?.message ?? answer?.error ?? _("Something went wrong. Try again.");
  throw new ApiError(message, response.status);
}
