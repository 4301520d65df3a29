/** Runs in the page, for fit.py: what does not fit the screen as it now is, in sentences. */
async (mayShorten) => {
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  // Two lines of the smallest tiles.
  const LEAST_FELT = 96;
  const [STILL_FRAMES, MOST_FRAMES] = [3, 40];
  // A word longer than this, such as a link, may have to be broken.
  const WORD = /(?<![\p{L}\d/.])\p{L}{2,14}(?![\p{L}\d/])/gu;
  const AXES = [
    { start: "left", end: "right", overflow: "overflowX", scrolled: "scrollLeft" },
    { start: "top", end: "bottom", overflow: "overflowY", scrolled: "scrollTop" },
  ];

  const root = document.documentElement;
  const faults = new Set();
  const once =
    (read, known = new Map()) =>
    (key) =>
      known.get(key) ?? known.set(key, read(key)).get(key);
  const style = once((element) => {
    const { display, position, overflowX, overflowY, hyphens, pointerEvents } =
      getComputedStyle(element);
    return { display, position, overflowX, overflowY, hyphens, pointerEvents };
  });
  const edgesOf = once((element) => element.getBoundingClientRect().toJSON());
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const quoted = (text) => `"${text.trim().replace(/\s+/g, " ").slice(0, 40)}"`;
  const selector = ({ id, localName, classList }) =>
    id ? `#${id}` : [localName, ...classList].join(".");

  function isShown(element) {
    const options = { visibilityProperty: true, opacityProperty: true };
    return element.checkVisibility(options) && !element.closest(".visually-hidden, .flying");
  }

  async function settles() {
    const ending = (animation) => animation.effect.getComputedTiming().endTime < Infinity;
    await Promise.allSettled(
      document
        .getAnimations()
        .filter(ending)
        .map((animation) => animation.finished),
    );
    const box = (e) => [e.offsetLeft, e.offsetTop, e.offsetWidth, e.offsetHeight];
    let [last, still] = ["", 0];
    for (let frame = 0; frame < MOST_FRAMES && still < STILL_FRAMES; frame += 1) {
      await new Promise(requestAnimationFrame);
      const now = [...document.body.querySelectorAll("*")].map(box).join();
      [last, still] = [now, now === last ? still + 1 : 1];
    }
    return still === STILL_FRAMES;
  }

  /** Where the letters are: a line's box less the room that a font leaves above and below them. */
  function ink({ left, right, top, bottom, height }) {
    return { left, right, top: top + height * 0.25, bottom: bottom - height * 0.2 };
  }

  /** Check a line of text against each box around it. Returns the part of it that is in view. */
  function checkLine(node, line) {
    const boxes = lineage(node.parentElement);
    const fixed = boxes.findIndex((box) => style(box).position === "fixed");
    if (fixed >= 0) boxes.length = fixed + 1;
    const seen = { ...line };
    for (const { start, end, overflow, scrolled } of AXES) {
      let [placed, scrollable] = [false, false];
      for (const box of boxes) {
        const { display, position, [overflow]: flow } = style(box);
        if (box === root || display === "inline" || display === "contents") continue;
        const edges = edgesOf(box);
        const before = line[start] + (flow === "visible" ? 0 : box[scrolled]) < edges[start] - 1;
        const after = line[end] > edges[end] + 1 && !scrolls(flow);
        if ((before || after) && !scrollable) {
          if (flow === "visible") {
            if (!placed) faults.add(`${quoted(node.data)} spills out of ${selector(box)}`);
            placed = true;
          } else if (!box.closest(mayShorten)) {
            faults.add(`${quoted(node.data)} is clipped by ${selector(box)}`);
          }
        }
        if (flow !== "visible") {
          seen[start] = Math.max(seen[start], edges[start]);
          seen[end] = Math.min(seen[end], edges[end]);
        }
        placed ||= position === "absolute";
        scrollable ||= flow !== "visible";
      }
    }
    return seen;
  }

  function checkWords(node) {
    if (style(node.parentElement).hyphens === "auto") return;
    const range = new Range();
    for (const { 0: word, index } of node.data.matchAll(WORD)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const tops = [...range.getClientRects()].filter((r) => r.width).map((r) => r.top);
      if (new Set(tops).size > 1) faults.add(`${quoted(word)} is broken across lines`);
    }
  }

  /** A label that is wider than the room in its button runs into the borders. */
  function checkLabel(node, line) {
    const button = node.parentElement.closest(".button");
    if (!button) return;
    const { left, right } = button.getBoundingClientRect();
    if (line.left < left + 2 || line.right > right - 2) {
      faults.add(`${quoted(node.data)} runs into the borders of ${selector(button)}`);
    }
  }

  function checkText(scope) {
    const floats = (box) => ["fixed", "sticky"].includes(style(box).position);
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const lines = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (!node.data.trim() || !isShown(node.parentElement)) continue;
      const range = new Range();
      range.selectNode(node);
      const own = [...range.getClientRects()].filter((rect) => rect.width > 1).map(ink);
      const layer = lineage(node.parentElement).find(floats);
      for (const line of own) {
        checkLabel(node, line);
        lines.push({ node, layer, ...checkLine(node, line) });
      }
      if (own.length > 1) checkWords(node);
    }
    for (const [index, a] of lines.entries()) {
      for (const b of lines.slice(0, index)) {
        const meet = ({ start, end }) =>
          Math.min(a[end], b[end]) - Math.max(a[start], b[start]) > 1;
        if (a.node !== b.node && a.layer === b.layer && AXES.every(meet)) {
          faults.add(`${quoted(a.node.data)} overprints ${quoted(b.node.data)}`);
        }
      }
    }
  }

  /** What a finger would hit instead of this control, if anything. */
  function obstacle(control) {
    const { left, top, width, height } = control.getClientRects()[0];
    for (const share of [0.5, 0.2, 0.8]) {
      const hit = document.elementFromPoint(left + width * share, top + height * share);
      if (!hit) return "the edge of the screen";
      if (![control, ...(control.labels ?? [])].some((part) => part.contains(hit))) {
        return selector(hit);
      }
    }
  }

  function checkControl(control) {
    let found = obstacle(control);
    if (!found) return;
    const boxes = lineage(control.parentElement).map((box) => [box, box.scrollLeft, box.scrollTop]);
    for (const block of ["center", "start", "end"]) {
      control.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      // A script can scroll what hides its overflow, but a finger cannot.
      for (const [box, left, top] of boxes) {
        const { overflowX, overflowY } = style(box === root ? document.body : box);
        if (overflowX === "hidden") box.scrollLeft = left;
        if (overflowY === "hidden") box.scrollTop = top;
      }
      found &&= obstacle(control);
    }
    for (const [box, left, top] of boxes) box.scrollTo({ left, top, behavior: "instant" });
    const name = control.matches(".tile") ? "a tile" : control.ariaLabel || control.textContent;
    if (found) faults.add(`${selector(control)} ${quoted(name)} is out of reach, behind ${found}`);
  }

  if (!(await settles())) return ["the layout never settles"];
  const scope = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  for (const box of scope === document.body ? [root] : [root, scope]) {
    if (box.scrollWidth > box.clientWidth + 1) faults.add(`${selector(box)} scrolls sideways`);
  }
  const game = scope.querySelector(".game");
  if (game?.scrollHeight > game?.clientHeight + 1) faults.add("the game is taller than the screen");
  checkText(scope);
  for (const control of scope.querySelectorAll(CONTROLS)) {
    const usable = !control.closest("[inert]") && style(control).pointerEvents !== "none";
    if (usable && isShown(control) && control.offsetWidth > 1) checkControl(control);
  }
  for (const table of scope.querySelectorAll(".table")) {
    if (isShown(table) && Math.min(table.offsetWidth, table.offsetHeight) < LEAST_FELT) {
      faults.add(`the felt is only ${table.offsetWidth} by ${table.offsetHeight} px`);
    }
  }
  return [...faults];
};
