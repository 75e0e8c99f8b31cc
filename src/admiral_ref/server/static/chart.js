// The chart's zoom and pan, and the tracks that a finger picks. The report holds a copy, so this imports nothing.
// The server has drawn it in cm, y down, and set its names for a few sizes of the font: see `views/pages/chart.py`.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{id: string | number, points: number[][], label: string}} Track Its points are in cm of the table. */
/**
 * @template {Track} T
 * @typedef {object} ChartOptions
 * @property {T[] | null} [tracks] The tracks to choose from.
 * @property {T["id"] | null} [picked] The one to draw as chosen.
 * @property {(id: T["id"]) => void} [onPick]
 */

const SVG = "http://www.w3.org/2000/svg";
const TEXT_SIZE = 100; // of every text, before it is scaled to the font
const ZOOM_STEP = 2;
const NARROWEST_CM = 15;
const TAP_SLIP_PX = 8;
const FINGER_PX = 32;

/** Where the user has moved the plain chart, and the one with tracks. Without a box, it follows the action. */
const plain = { of: "", box: /** @type {Box | null} */ (null) };
const picking = { ...plain };

/**
 * Return the chart with its buttons and its key. It opens where the user last left it.
 * @template {Track} T
 * @param {string} svgText
 * @param {ChartOptions<T>} [options]
 * @returns {HTMLElement}
 */
export function chartView(svgText, options = {}) {
  const root = new DOMParser().parseFromString(svgText.trim(), "image/svg+xml").documentElement;
  return plotOf(/** @type {SVGSVGElement} */ (/** @type {Element} */ (document.adoptNode(root))), options);
}

/**
 * Do as `chartView` does, for a chart that is already an element.
 * @template {Track} T
 * @param {SVGSVGElement} svg
 * @param {ChartOptions<T>} [options]
 * @returns {HTMLElement}
 */
export function plotOf(svg, { tracks, picked, onPick } = {}) {
  const drawn = boxOf(svg.getAttribute("viewBox") ?? "");
  const whole = svg.dataset.whole ? boxOf(svg.dataset.whole) : drawn;
  const fontShare = Number(svg.getAttribute("font-size")) / drawn.width;
  const depth = Number(svg.querySelector(".sea")?.getAttribute("height"));
  const ways = (tracks ?? []).map((track) => ({ track, points: track.points.map(([x = 0, y = 0]) => ({ x, y: depth - y })) }));
  const home = ways.length ? around(ways.flatMap((way) => way.points), drawn) : drawn;
  const kept = ways.length ? picking : plain;
  const subject = JSON.stringify([depth, ways.map((way) => way.points)]);
  if (kept.of !== subject) Object.assign(kept, { of: subject, box: null });
  svg.querySelector("g.names")?.before(...ways.map(({ track, points }) => trackShape(track.label, points, track.id === picked, () => onPick?.(track.id))));

  const view = () => (kept.box ? limited(kept.box, whole) : home);
  const showsAll = () => view().width >= 0.999 * whole.width;
  const key = html("div", "plot-key");
  const fit = control("fit", () => look(kept.box ? null : whole));
  const closer = control("in", () => look(centred(zoomed(view(), ZOOM_STEP, middle(view())), nearestShip(svg, view()))), svg.dataset.zoomIn);
  const farther = control("out", () => look(zoomed(view(), 1 / ZOOM_STEP, middle(view()))), svg.dataset.zoomOut);
  const plot = html("div", ways.length ? "plot picking" : "plot", html("div", "plot-picture", svg), html("div", "plot-foot", html("div", "plot-tools", fit, farther, closer), key));

  /** @param {Box | null} box */
  function look(box) {
    kept.box = box && limited(box, whole);
    const font = fontShare * view().width;
    svg.setAttribute("viewBox", [view().x, view().y, view().width, view().height].join(" "));
    svg.setAttribute("font-size", String(font));
    const names = showNames(svg, font);
    drawRuler(svg, view(), font, Number(names?.dataset.step));
    key.replaceChildren(...[...(names?.querySelector("desc")?.children ?? [])].map((each) => each.cloneNode(true)));
    plot.classList.toggle("moved", kept.box !== null && !showsAll());
    fit.textContent = (kept.box ? svg.dataset.toAction : svg.dataset.toWhole) ?? "";
    fit.hidden = !kept.box && showsAll();
    farther.disabled = showsAll();
    closer.disabled = view().width <= 1.001 * NARROWEST_CM;
  }

  followFingers(svg, view, look, (point, cmInPixel) => {
    // Tracks share their start, so a tap is nearer to an end than to a line by a little.
    const away = ways.map(({ points }) => Math.min(distanceToLine(point, points) + 8 * cmInPixel, distanceToLine(point, points.slice(-1))));
    const nearest = Math.min(...away);
    const way = ways[away.indexOf(nearest)];
    if (way && nearest <= FINGER_PX * cmInPixel) onPick?.(way.track.id);
  });
  plot.addEventListener("shown", () => look(kept.box));
  look(kept.box);
  return plot;
}

/**
 * Return the ship in view that is nearest to its middle, or else that middle. Zooming on her never ends in empty sea.
 * @param {SVGSVGElement} svg
 * @param {Box} view
 */
function nearestShip(svg, view) {
  const hulls = /** @type {NodeListOf<SVGPolygonElement>} */ (svg.querySelectorAll("g.names:not([display=none]) .ship"));
  const centre = middle(view);
  const ships = [...hulls].map((each) => middle(each.getBBox())).filter(({ x, y }) => Math.abs(x - centre.x) < view.width / 2 && Math.abs(y - centre.y) < view.height / 2);
  return ships.sort((one, other) => distance(one, centre) - distance(other, centre))[0] ?? centre;
}

/**
 * Show the names that were set for this font, or else for the next larger, and return their group.
 * @param {SVGSVGElement} svg
 * @param {number} font
 */
function showNames(svg, font) {
  const sets = [.../** @type {NodeListOf<SVGGElement>} */ (svg.querySelectorAll("g.names"))];
  const shown = sets.find((each) => Number(each.dataset.font) >= 0.995 * font) ?? sets.at(-1);
  for (const each of sets) each.setAttribute("display", each === shown ? "inline" : "none");
  for (const text of shown?.querySelectorAll("text") ?? []) text.transform.baseVal.getItem(1).setScale(font / TEXT_SIZE, font / TEXT_SIZE);
  return shown;
}

/**
 * Move the ruler to the edges of the view, and give it a figure for each line of the grid that is in sight.
 * @param {SVGSVGElement} svg
 * @param {Box} view
 * @param {number} font
 * @param {number} step
 */
function drawRuler(svg, view, font, step) {
  const ruler = svg.querySelector(".ruler");
  const [width = 0, depth = 0] = ["width", "height"].map((name) => Number(svg.querySelector(".sea")?.getAttribute(name)));
  if (!ruler || !step) return;
  const band = Number(ruler.getAttribute("data-band")) * font;
  const [left, right, top, bottom] = [view.x + band, view.x + view.width, view.y, view.y + view.height - band];
  /** @type {(size: number) => number[]} */
  const marks = (size) => Array.from({ length: Math.floor(size / step) + 1 }, (_, n) => n * step);
  /** @type {(mark: number, at: number, from: number, to: number) => boolean} */
  const fits = (mark, at, from, to) => Math.min(at - from, to - at) >= 0.33 * font * String(mark).length;
  const [across, up] = [marks(width), marks(depth)];
  svg.querySelector(".rule")?.setAttribute("d", [...across.map((x) => `M${x} 0V${depth}`), ...up.map((y) => `M0 ${depth - y}H${width}`)].join(""));
  /** @type {(mark: number, x: number, y: number, kind: string) => SVGElement} */
  const figure = (mark, x, y, kind) => shape("text", { class: kind, transform: `translate(${x} ${y}) scale(${font / TEXT_SIZE})` }, String(mark));
  const far = 9 * view.width;
  ruler.replaceChildren(
    shape("path", { class: "margin", d: `M${left - far} ${top - far}H${right + far}V${bottom + far}H${left - far}ZM${left} ${top}V${bottom}H${right}V${top}Z` }),
    ...across.filter((x) => fits(x, x, left, right)).map((x) => figure(x, x, bottom + 1.05 * font, "across")),
    ...up.filter((y) => fits(y, depth - y, top, bottom)).map((y) => figure(y, left - 0.7 * font, depth - y, "up")),
  );
}

/**
 * Pan by one finger, and zoom by two or by the wheel with Ctrl. A touch that stays where it is, is a tap.
 * @param {SVGSVGElement} svg
 * @param {() => Box} view
 * @param {(box: Box) => void} look
 * @param {(point: Point, cmInPixel: number) => void} tapped
 */
function followFingers(svg, view, look, tapped) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let dragged = false;
  const fromScreen = () => svg.getScreenCTM()?.inverse() ?? new DOMMatrix();
  /** @type {(point: Point) => Point} */
  const onChart = ({ x, y }) => new DOMPoint(x, y).matrixTransform(fromScreen());

  svg.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    dragged = fingers.size > 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  svg.addEventListener("pointermove", (event) => {
    const [was, now] = [fingers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!was || !event.buttons || (!dragged && distance(was, now) < TAP_SLIP_PX)) return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    // Until the user has moved the chart, a finger that runs up or down scrolls the page.
    const scrolls = event.pointerType === "touch" && !svg.closest(".moved") && Math.abs(now.y - was.y) > Math.abs(now.x - was.x);
    if (!other && !dragged && scrolls) return;
    dragged = true;
    fingers.set(event.pointerId, now);
    const [from, to] = [onChart(was), onChart(now)];
    if (other) look(zoomed(view(), distance(now, other) / (distance(was, other) || 1), onChart(other)));
    else look({ ...view(), x: view().x + from.x - to.x, y: view().y + from.y - to.y });
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    svg.addEventListener(name, (event) => fingers.delete(event.pointerId));
  }
  svg.addEventListener("click", (event) => dragged || tapped(onChart({ x: event.clientX, y: event.clientY }), fromScreen().a));
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    look(zoomed(view(), Math.exp(-event.deltaY / 200), onChart({ x: event.clientX, y: event.clientY })));
  }, { passive: false });
}

/**
 * Draw a track, with a button at its end for a keyboard. A tap is given to the nearest track by `plotOf`.
 * @param {string} label
 * @param {Point[]} points
 * @param {boolean} picked
 * @param {() => void} pick
 */
function trackShape(label, points, picked, pick) {
  const { x, y } = points.at(-1) ?? { x: 0, y: 0 };
  const end = shape("circle", { cx: x, cy: y, r: "0.45em", role: "button", tabindex: 0, "aria-label": label, "aria-pressed": String(picked) }, shape("title", {}, label));
  end.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick();
  });
  const line = shape("polyline", { points: points.map((each) => `${each.x},${each.y}`).join(" ") });
  return shape("g", { class: picked ? "way picked" : "way" }, line, end);
}

/** @param {string} text */
function boxOf(text) {
  const [x = 0, y = 0, width = 1, height = 1] = text.split(" ").map(Number);
  return { x, y, width, height };
}

/** @type {(box: Box) => Point} */
const middle = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/** @type {(box: Box, on: Point) => Box} */
const centred = (box, on) => ({ ...box, x: on.x - box.width / 2, y: on.y - box.height / 2 });

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(point: Point, line: Point[]) => number} */
function distanceToLine(point, line) {
  const toLegs = line.map((to, n) => {
    const from = line[n - 1] ?? to;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const along = Math.max(0, Math.min(1, ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1)));
    return distance(point, { x: from.x + along * dx, y: from.y + along * dy });
  });
  return Math.min(...toLegs);
}

/**
 * Return a box of the same shape as `like` that holds the points, with some sea around them.
 * @type {(points: Point[], like: Box) => Box}
 */
function around(points, like) {
  const [xs, ys] = [points.map((each) => each.x), points.map((each) => each.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const tight = { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  const width = Math.max(2 * NARROWEST_CM, 1.4 * tight.width, (1.4 * tight.height * like.width) / like.height);
  const height = (width * like.height) / like.width;
  return centred({ x, y, width, height }, middle(tight));
}

/**
 * Return the box enlarged so many times, with that point staying where it is on the screen.
 * @type {(box: Box, times: number, still: Point) => Box}
 */
function zoomed(box, times, still) {
  const share = Math.max(1 / times, NARROWEST_CM / box.width);
  return { x: still.x + (box.x - still.x) * share, y: still.y + (box.y - still.y) * share, width: box.width * share, height: box.height * share };
}

/**
 * Return the nearest box that lies within the whole, and has its shape.
 * @type {(box: Box, whole: Box) => Box}
 */
function limited(box, whole) {
  const width = Math.min(box.width, whole.width);
  const height = (width * whole.height) / whole.width;
  const x = Math.max(whole.x, Math.min(box.x, whole.x + whole.width - width));
  return { x, y: Math.max(whole.y, Math.min(box.y, whole.y + whole.height - height)), width, height };
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, className: string, ...children: Node[]) => HTMLElement} */
function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @type {(kind: "fit" | "in" | "out", action: () => void, label?: string) => HTMLButtonElement} */
function control(kind, action, label) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: `plot-${kind}` });
  button.textContent = { fit: "", in: "+", out: "−" }[kind];
  if (label) button.setAttribute("aria-label", label);
  button.addEventListener("click", action);
  return button;
}
