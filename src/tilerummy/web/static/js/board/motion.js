/** Animating a tile from where it was to where it is: a flight. */

export const FLIGHT_MS = 260;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** Kept here because `getAnimations()` makes the browser restyle. @type {WeakMap<Element, Animation>} */
const flights = new WeakMap();

/** Stop an element's flight, so that it can be measured where it belongs. @param {Element} node */
export function cancelFlight(node) {
  flights.get(node)?.cancel();
}

/**
 * Fly an element to where it now is. With reduced motion it just appears, after `delay`.
 * @param {HTMLElement} node
 * @param {DOMRect} from
 * @param {{to?: DOMRect, delay?: number, duration?: number, arrives?: boolean}} [options]
 *   `arrives` keeps it unseen until it sets off. Give `to` if it is known: measuring is slow.
 */
export function fly(node, from, options = {}) {
  const { to = node.getBoundingClientRect(), delay = 0, duration = FLIGHT_MS, arrives } = options;
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  const scale = arrives ? 0.6 : from.width / to.width;
  const away = reducedMotion.matches ? "none" : `translate(${x}px, ${y}px) scale(${scale})`;
  const frames = { transform: [away, "none"], ...(arrives && { opacity: [0, 1, 1, 1, 1] }) };
  if (reducedMotion.matches && !arrives) return Promise.resolve();
  node.classList.add("flying");
  const flight = node.animate(frames, {
    delay,
    duration,
    easing: "cubic-bezier(.3, .1, .2, 1)",
    fill: "backwards",
  });
  flights.set(node, flight);
  return new Promise((resolve) => {
    flight.onfinish = flight.oncancel = () => {
      if (flights.get(node) === flight) node.classList.remove("flying");
      resolve(undefined);
    };
  });
}
