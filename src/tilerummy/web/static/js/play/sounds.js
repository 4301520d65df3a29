/** Quiet sounds, made on the spot so that there is nothing to download. */

import { recall } from "../lib/preferences.js";

/** @import { Page } from "./page.js" */

/** Each note is its pitch in hertz, and its start and length in seconds. */
const SOUNDS = {
  tile: [
    [1250, 0, 0.035],
    [420, 0, 0.06],
  ],
  turn: [
    [587, 0, 0.3],
    [784, 0.12, 0.45],
  ],
  end: [
    [523, 0, 0.4],
    [659, 0.13, 0.4],
    [784, 0.26, 0.4],
    [1047, 0.39, 0.8],
  ],
};
const VOLUME = 0.07;

/** @type {AudioContext | undefined} */
let audio;

export const soundIsOn = () => recall("sound", true);

/** @param {Page} page */
export function install(page) {
  // Browsers let sound start only in a gesture, and iPhones suspend it again after a pause.
  for (const gesture of ["click", "touchend", "keydown"]) {
    addEventListener(gesture, () => {
      if (!soundIsOn()) return;
      audio ??= new AudioContext();
      audio.resume();
    });
  }
  page.board.addEventListener("land", () => play("tile"));
  let wasMyTurn = false;
  page.addEventListener("state", () => {
    const event = page.state?.first ? undefined : page.state?.events[0];
    if (event && event.type !== "seat" && page.state?.round?.phase === "over") play("end");
    else if (page.myTurn && !wasMyTurn) play("turn");
    else if (event?.type === "discarded") play("tile");
    wasMyTurn = page.myTurn;
  });
}

/** @param {keyof typeof SOUNDS} name */
function play(name) {
  if (!soundIsOn() || audio?.state !== "running") return;
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency });
    const loudness = new GainNode(audio);
    loudness.gain
      .setValueAtTime(VOLUME, start)
      .exponentialRampToValueAtTime(0.0005, start + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
