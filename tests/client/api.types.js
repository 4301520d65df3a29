/** Never run. `tsc` fails on this file if it accepts any of the mistakes below. */

import { api } from "../../src/tilerummy/web/static/js/lib/api.js";

const puzzle = await api("POST /api/puzzle/new", { body: { grade: "hard" } });
puzzle.position.rack.join(" ");
await api("GET /api/review/{table_id}", { table_id: "abc", round: 2 });

// @ts-expect-error: no such path
await api("GET /api/puzzles");
// @ts-expect-error: no such method
await api("GET /api/solve");
// @ts-expect-error: the path's parameter is missing
await api("GET /api/review/{table_id}", { round: 2 });
// @ts-expect-error: the body is missing
await api("POST /api/scorepad");
// @ts-expect-error: this route takes no body
await api("GET /api/tables", { body: {} });
// @ts-expect-error: no such grade
await api("POST /api/puzzle/new", { body: { grade: "fiendish" } });
// @ts-expect-error: no such key
await api("POST /api/solve", { body: { rack: "R1", keepJokers: true } });
// @ts-expect-error: `after` is missing
await api("POST /api/check", { body: { rack: "R1" } });
// @ts-expect-error: only the daily puzzle has a day
puzzle.day;
// @ts-expect-error: a rack is a list
puzzle.position.rack.split(" ");
