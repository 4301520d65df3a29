/** Which moves the seat whose turn it is may make now. rules/round.py decides; this only offers. */

/** @import { State } from "../protocol.js" */

/** @param {Pick<State, "round" | "rules">} state */
export function allowed({ round, rules }) {
  const { phase = "over", has_drawn: drawn = false, stack_sizes: stacks = [] } = round ?? {};
  const lay = phase === "play";
  return {
    lay,
    /** A draft can be made while the draw that begins a turn is due, to be laid after it. */
    draft: lay || (phase === "draw" && rules.draw === "first"),
    draw: (lay || phase === "draw") && !drawn && stacks.some(Boolean),
    discard: phase === "discard" || (lay && drawn && rules.discard),
  };
}
