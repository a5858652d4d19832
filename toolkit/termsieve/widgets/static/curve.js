// Draws the curve of scores, and forwards a drag of a cutoff to the kernel.

const HEIGHT = 170;
const MARGIN = { left: 62, right: 14, top: 6, bottom: 34 };

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function logScale(low, high, start, end) {
  const slope = (end - start) / Math.log(high / low);
  const scale = (value) => start + slope * Math.log(value / low);
  scale.invert = (pixel) => low * Math.exp((pixel - start) / slope);
  scale.ticks = [];
  for (let power = Math.ceil(Math.log10(low)); 10 ** power <= high; power++) {
    scale.ticks.push(10 ** power);
  }
  return scale;
}

function tickLabel(value) {
  const notation = value < 0.001 ? "scientific" : value >= 1e5 ? "compact" : "standard";
  return value.toLocaleString("en", { notation });
}

// ipywidgets gives a slider's handle and a box no name, and announces a position as the value.
function nameDials(tuner) {
  for (const dial of tuner?.querySelectorAll(".ts-dial") ?? []) {
    const name = dial.querySelector("label")?.textContent;
    const handle = dial.querySelector(".noUi-handle, .ui-slider-handle"); // ipywidgets 8, and 7
    const box = dial.querySelector("input");
    if (!handle || !box) continue;
    box.setAttribute("aria-label", `${name}, exact value`);
    handle.setAttribute("role", "slider");
    handle.setAttribute("aria-label", name);
    if (handle.getAttribute("aria-valuetext") !== box.value) {
      handle.setAttribute("aria-valuetext", box.value);
    }
  }
}

function render({ model, el }) {
  const [axes, band, pointer] = [shape("g", {}), shape("g", {}), shape("g", {})];
  const svg = shape("svg", { height: HEIGHT, role: "img" }, axes, band, pointer);
  const [readout, figures] = [element("div", "ts-readout"), element("div", "ts-figures")];
  const notices = element("div", "ts-notices");
  notices.role = "alert";
  el.append(element("div", "ts-curve", notices, figures, svg, readout));
  const floor = HEIGHT - MARGIN.bottom;
  let x, y, dragged, waiting, pending;

  const point = (curve, n) => [x(curve.ranks[n] + 1), y(curve.heights[n])];

  function drawAxes() {
    const curve = model.get("curve");
    const right = Math.max(el.clientWidth, 300) - MARGIN.right;
    x = logScale(0.5, curve.ranks.at(-1) + 2, MARGIN.left, right);
    y = logScale(...curve.range, floor, MARGIN.top);
    svg.setAttribute("aria-label", `The ${curve.score} of the ${curve.things}, by rank`);
    const upright = `translate(12 ${(floor + MARGIN.top) / 2}) rotate(-90)`;
    axes.replaceChildren(
      shape("path", { class: "ts-axis", d: `M${MARGIN.left} ${MARGIN.top}V${floor}H${right}` }),
      ...x.ticks.map((tick) => shape("text", { x: x(tick), y: floor + 14 }, tickLabel(tick))),
      ...y.ticks.map((tick) =>
        shape("text", { class: "ts-end", x: MARGIN.left - 5, y: y(tick) + 4 }, tickLabel(tick)),
      ),
      shape("text", { x: (MARGIN.left + right) / 2, y: HEIGHT - 5 }, `${curve.things}, by rank`),
      shape("text", { transform: upright }, curve.score),
      shape("polyline", { class: "ts-all", points: curve.ranks.map((_, n) => point(curve, n)) }),
    );
    drawBand();
  }

  function drawBand() {
    const [curve, state] = [model.get("curve"), model.get("band")];
    const edges = state.edges.map((edge) => ({ ...edge, at: x(edge.rank + 0.5) }));
    const [start, end] = [edges.length > 1 ? edges[0].at : x(0.5), edges.at(-1)?.at ?? x(0.5)];
    const height = floor - MARGIN.top;
    const kept = state.chosen.map((isChosen, n) =>
      isChosen ? `${state.chosen[n - 1] ? "L" : "M"}${point(curve, n)}h0` : "",
    );
    const width = Math.max(end - start, 0);
    band.replaceChildren(
      shape("rect", { class: "ts-band", x: start, y: MARGIN.top, width, height }),
      shape("path", { class: "ts-kept", d: kept.join("") }),
      ...edges.map(({ cutoff, label, at }) =>
        shape(
          "g",
          { class: "ts-edge", "data-cutoff": cutoff, transform: `translate(${at} ${MARGIN.top})` },
          shape("title", {}, `Drag the ${label}`),
          shape("rect", { class: "ts-reach", x: -8, width: 16, height }),
          shape("rect", { x: -0.75, width: 1.5, height }),
          shape("rect", { x: -4, y: 2, width: 8, height: 22, rx: 3 }),
        ),
      ),
    );
    figures.replaceChildren(
      ...state.figures.map(([number, what]) =>
        element("span", "", element("b", "", number), ` ${what}`),
      ),
    );
    if (notices.textContent !== state.notices.join("")) {
      notices.replaceChildren(...state.notices.map((notice) => element("p", "", notice)));
    }
  }

  function rest() {
    pointer.replaceChildren();
    readout.textContent = "Point at the curve to name its terms. Drag an edge to move a cutoff.";
  }

  function name(rank) {
    const curve = model.get("curve");
    const n = Math.max(curve.ranks.findLastIndex((own) => own <= rank), 0);
    const [cx, cy] = point(curve, n);
    pointer.replaceChildren(shape("circle", { class: "ts-pointer", cx, cy, r: 4 }));
    const place = `rank ${(curve.ranks[n] + 1).toLocaleString("en")}`;
    const terms = element("b", "", curve.terms[n].join(" · "));
    readout.replaceChildren(`${place}, ${curve.score} ${curve.values[n]}: `, terms);
  }

  // One move is on its way at a time, so that a slow kernel never falls behind the pointer.
  function forward() {
    waiting = pending;
    pending = null;
    if (waiting) model.send(waiting);
  }

  svg.onpointerdown = (event) => {
    dragged = event.target.closest("[data-cutoff]")?.dataset.cutoff;
    if (dragged) svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    const rank = Math.round(x.invert(event.clientX - svg.getBoundingClientRect().left)) - 1;
    name(rank);
    if (dragged) pending = { cutoff: dragged, rank };
    if (!waiting) forward();
  };
  svg.onlostpointercapture = () => (dragged = null);
  svg.onpointerleave = rest;
  model.on("msg:custom", forward);
  model.on("change:curve", drawAxes);
  model.on("change:band", drawBand);

  const dials = new MutationObserver(() => nameDials(el.closest(".ts-tuner")));
  const sizes = new ResizeObserver(() => {
    const tuner = el.closest(".ts-tuner");
    const changes = { subtree: true, childList: true, attributeFilter: ["aria-valuetext"] };
    if (tuner) dials.observe(tuner, changes);
    nameDials(tuner);
    drawAxes();
  });
  sizes.observe(el);
  drawAxes();
  rest();
  return () => [sizes, dials].forEach((observer) => observer.disconnect());
}

export default { render };
