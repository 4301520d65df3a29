/** Where the review page gets its game from: a table on the server, or a file in the browser. */

import { api } from "../lib/api.js";

/** @import { Analysis, Attempt, Decision, Review } from "../protocol.js" */
/**
 * @typedef {object} Source
 * @property {(round: number | null) => Promise<Review>} review null is the latest round
 * @property {(round: number, seat: number) => Promise<Analysis>} analysis
 * @property {(answer: Attempt) => Promise<Decision>} attempt
 */

/** @param {string} table_id @returns {Source} */
export const tableSource = (table_id) => ({
  review: (round) => api("GET /api/review/{table_id}", { table_id, round }),
  analysis: (round, seat) => api("GET /api/review/{table_id}/analysis", { table_id, round, seat }),
  attempt: (body) => api("POST /api/review/{table_id}/attempt", { table_id, body }),
});

/** @param {string} game an exported file's text @returns {Source} */
export const fileSource = (game) => ({
  review: (round) => api("POST /api/game-file/review", { body: { game, round } }),
  analysis: (round, seat) => api("POST /api/game-file/analysis", { body: { game, round, seat } }),
  attempt: (attempt) => api("POST /api/game-file/attempt", { body: { game, attempt } }),
});
