import "./stand-in-page.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { merged } from "../../src/tilerummy/web/static/js/scorepad/merge.js";
import { completed } from "../../src/tilerummy/web/static/js/scorepad/pad.js";

/** The storage of whichever device is acting. */
let device;
const storage = {
  getItem: (key) => device?.get(key) ?? null,
  setItem: (key, value) => device.set(key, value),
};
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(globalThis, name, { value: storage });
}
const { keep, open, openPad, sync } = await import(
  "../../src/tilerummy/web/static/js/scorepad/keeping.js"
);

/** The profile's pads by id, and what the network does to the next request of a method. */
let profile;
let faults;
globalThis.fetch = async (path, { method, body }) => {
  const fault = faults[method];
  delete faults[method];
  if (fault === "lose the request") throw new TypeError();
  if (fault === "full") return Response.json({ error: "Full." }, { status: 409 });
  if (typeof fault === "function") fault();
  const id = path.split("/").at(-1);
  if (method === "PUT") {
    const { revision, pad } = JSON.parse(body);
    if (revision !== (profile.get(id)?.revision ?? 0)) return Response.json({}, { status: 409 });
    profile.set(id, { revision: revision + 1, pad });
  }
  if (fault === "lose the answer") throw new TypeError();
  return Response.json(profile.get(id) ?? {}, { status: profile.has(id) ? 200 : 404 });
};
beforeEach(() => {
  [device, profile, faults] = [new Map(), new Map(), {}];
});

const [A, B, C, D] = [1, 2, 3, 4].map((total) => [0, total]);
const padOf = (rounds, more) => completed({ names: ["Ann", "Bo"], rounds, ...more });
const enter = (...rounds) => keep({ ...openPad(), pad: { ...openPad().pad, rounds } });
const keptRounds = () => [...profile.values()].map(({ pad }) => pad.rounds);
const saveElsewhere = (...rounds) => {
  const { id } = openPad();
  profile.set(id, { revision: profile.get(id).revision + 1, pad: padOf(rounds) });
};

test("the changes of two devices are joined, unless they clash", () => {
  const join = (...sides) => merged(...sides.map((rounds) => padOf(rounds)))?.rounds ?? null;
  assert.deepEqual(join([A], [A, B], [A, C]), [A, C, B]);
  assert.deepEqual(join([A], [A, B, C], [A, B]), [A, B, C]);
  assert.deepEqual(join([A, B], [C, B], [A, D]), [C, D]);
  assert.deepEqual(join([A, B], [], [A, B, C]), [C]);
  assert.deepEqual(join([A, B], [A, B, C], [B]), [B, C]);
  assert.equal(join([A], [B], [C]), null);
  assert.equal(join([A, B], [A], [A, C]), null);
});

test("a round joins a new name or rule, but never goes to other players", () => {
  const withRound = (more) => merged(padOf([]), padOf([A]), padOf([], more));
  const changes = { names: ["Anna", "Bo"], target: 100 };
  assert.deepEqual(withRound(changes), padOf([A], changes));
  assert.equal(withRound({ names: ["Bo", "Ann"] }), null);
  assert.equal(withRound({ names: ["Ann", "Bo", "Cy"] }), null);
});

test("a pad from before profiles opens whole, and is adopted once", async () => {
  const old = { names: ["Ann", "Bo"], rounds: [[[], ["J", 3]]], scoring: "collect", tiles: 160 };
  device.set("rummy.scorepad", JSON.stringify({ ...old, joker_penalty: 40 }));
  await Promise.all([sync(), sync()]);
  const pad = { ...old, joker_penalty: 40, match_by_points: false, target: 0 };
  assert.deepEqual([openPad().pad, ...profile.values()], [pad, { revision: 1, pad }]);
});

test("a round saved elsewhere in the middle of a sync stays", async () => {
  open(padOf([A]));
  await sync();
  enter(A, B);
  faults.PUT = () => saveElsewhere(A, C);
  assert.equal(await sync(), "merged");
  assert.deepEqual([openPad().pad.rounds], keptRounds());
  assert.deepEqual(keptRounds(), [[A, C, B]]);
});

test("a round entered here in the middle of a sync stays", async () => {
  open(padOf([A]));
  faults.PUT = () => enter(A, B);
  await sync();
  await sync();
  assert.deepEqual(keptRounds(), [[A, B]]);
});

for (const fault of ["lose the request", "lose the answer"]) {
  test(`a correction counts once if the network should ${fault}`, async () => {
    open(padOf([A]));
    await sync();
    enter(A, B);
    faults.PUT = fault;
    await assert.rejects(sync());
    enter(A, C);
    assert.equal(await sync(), "kept");
    assert.deepEqual(keptRounds(), [[A, C]]);
  });
}

test("a clash keeps both versions", async () => {
  open(padOf([A]));
  await sync();
  saveElsewhere(B);
  enter(C);
  assert.equal(await sync(), "copied");
  assert.deepEqual(keptRounds(), [[B], [C]]);
});

test("a pad that was deleted elsewhere comes back only with a change", async () => {
  open(padOf([A]));
  await sync();
  profile.clear();
  assert.deepEqual([await sync(), keptRounds()], ["gone", []]);
  enter(A, B);
  assert.deepEqual([await sync(), keptRounds()], ["kept", [[A, B]]]);
});

test("a full profile's refusal is passed on, and the pad stays here", async () => {
  open(padOf([A]));
  faults.PUT = "full";
  await assert.rejects(sync(), { message: "Full." });
  assert.deepEqual(openPad().pad.rounds, [A]);
});
