// Draws a page of the term table, and forwards keys and clicks to the kernel.
// Text from documents is only ever appended as text.

const COLUMNS = { term: "term", tf: "uses", df: "docs", score: "score", verdict: "in or out" };
const HINT = "Arrows move, Space marks, Shift marks a range, / filters.";
const FAR = 1e9;
const REST = 150; // milliseconds that the cursor stays on a row before its contexts are asked for
const KEYS = {
  k: ["decide", "keep"],
  d: ["decide", "drop"],
  Delete: ["decide", "drop"],
  c: ["decide", "release"],
  m: ["merge"],
  z: ["undo"],
  a: ["mark_page"],
  " ": ["mark"],
  Escape: ["unmark"],
  PageDown: ["turn", 1],
  PageUp: ["turn", -1],
  ArrowRight: ["turn", 1],
  ArrowLeft: ["turn", -1],
};
const CONTROL_KEYS = { a: ["mark_all"], z: ["undo"] };
const STEPS = { ArrowDown: 1, ArrowUp: -1, End: FAR, Home: -FAR };

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const part = (className, ...children) => element("div", { className }, ...children);
const count = (number) => number.toLocaleString("en");

function render({ model, el }) {
  const send = (...event) => model.send(event);
  const { views, page: pageSize } = model.get("setup");
  const id = `ts-${Math.random().toString(36).slice(2)}`;
  let timer, shownFor;

  // After a click the keys go on working in the table, and not on the notebook's cells.
  function button(label, action, properties = {}, key = "") {
    const onclick = () => {
      grid.focus({ preventScroll: true });
      action();
    };
    const hint = key && element("kbd", { ariaHidden: "true" }, key);
    return element("button", { onclick, ...properties }, label, hint);
  }

  const filter = element("input", {
    type: "search",
    placeholder: "Filter, or ask about a word",
    ariaLabel: "Filter the terms",
    oninput: () => send("filter", filter.value),
  });
  const view = element(
    "select",
    { ariaLabel: "Which terms to show", onchange: () => send("show", view.value) },
    ...views.map((name) => element("option", {}, name)),
  );
  const position = part("ts-position");
  const previous = button("‹", () => send("turn", -1), { ariaLabel: "Previous page" });
  const next = button("›", () => send("turn", 1), { ariaLabel: "Next page" });

  const wholePage = element("input", {
    type: "checkbox",
    ariaLabel: "Mark this page",
    onclick: () => send("mark_page"),
  });
  const headings = Object.entries(COLUMNS).map(([column, label]) =>
    element(
      "div",
      { role: "columnheader", className: `ts-${column}` },
      button(label, () => send("sort", column)),
    ),
  );
  const boxHeading = element("div", { role: "columnheader" }, wholePage);
  const body = element("div", { role: "rowgroup", className: "ts-rows" });
  body.style.setProperty("--rows", pageSize);
  const grid = element(
    "div",
    { role: "grid", tabIndex: 0, ariaLabel: "Terms", ariaMultiSelectable: "true" },
    element("div", { role: "row", className: "ts-row ts-head" }, boxHeading, ...headings),
    body,
  );

  const newName = element("input", { type: "text", ariaLabel: "New name", hidden: true });
  const message = element("div", { role: "status", className: "ts-message" });
  const actions = part(
    "ts-bar",
    button("Keep", () => send(...KEYS.k), {}, "K"),
    button("Drop", () => send(...KEYS.d), {}, "D"),
    button("Merge", () => send(...KEYS.m), { title: "Make one term of the marked rows" }, "M"),
    button("Rename", askForName, {}, "R"),
    button("Clear", () => send(...KEYS.c), { title: "Leave the term to the cutoffs again" }, "C"),
    button("Undo", () => send(...KEYS.z), {}, "Z"),
    newName,
    message,
  );
  const details = element("section", { className: "ts-details", ariaLabel: "Forms and contexts" });
  const [editsTitle, editList] = [element("summary", {}), part("ts-list")];
  const [mergesTitle, mergeList] = [element("summary", {}), part("ts-list")];
  const editsFold = element("details", { ontoggle: drawEdits }, editsTitle, editList);
  const suggest = () => model.get("suggestions") || send("suggest");
  const root = part(
    "ts-table",
    part("ts-bar", filter, view, position, previous, next),
    grid,
    actions,
    details,
    editsFold,
    element("details", { ontoggle: suggest }, mergesTitle, mergeList),
  );
  root.dataset.lmSuppressShortcuts = "true"; // to JupyterLab, D twice means "delete this cell"
  el.append(root);

  function askForName() {
    const { rows, cursor } = model.get("page");
    newName.value = rows.find(({ row }) => row === cursor)?.term ?? "";
    newName.hidden = false;
    newName.focus();
    newName.select();
  }

  function drawRow(cells, isCurrent) {
    const cell = (name, ...content) =>
      element("div", { role: "gridcell", className: `ts-${name}` }, ...content);
    const box = element("input", { type: "checkbox", tabIndex: -1, checked: cells.marked });
    box.ariaLabel = `Mark ${cells.term}`;
    const row = element(
      "div",
      { role: "row", id: `${id}-${cells.row}`, className: "ts-row", ariaSelected: cells.marked },
      cell("box", box),
      cell("term", cells.term),
      ...["tf", "df", "score"].map((name) => cell(name, cells[name])),
      cell("verdict", element("b", {}, cells.stays ? "in" : "out"), element("span", {}, cells.why)),
    );
    row.classList.toggle("ts-current", isCurrent);
    row.classList.toggle("ts-out", !cells.stays);
    row.classList.toggle("ts-by-hand", cells.byHand);
    // Not a click, which is lost if the rows are drawn again before the button comes up.
    row.onmousedown = (event) => {
      event.preventDefault();
      grid.focus({ preventScroll: true });
      const toggle = event.ctrlKey || event.metaKey || Boolean(event.target.closest(".ts-box"));
      if (event.button === 0) send("point", cells.row, event.shiftKey, toggle);
    };
    box.onclick = (event) => event.preventDefault();
    return row;
  }

  function drawPage() {
    const page = model.get("page");
    body.replaceChildren(...page.rows.map((cells) => drawRow(cells, cells.row === page.cursor)));
    if (!page.total) body.append(part("ts-empty", "No term to show."));
    grid.setAttribute("aria-activedescendant", page.total ? `${id}-${page.cursor}` : "");
    wholePage.checked = page.total > 0 && page.rows.every((cells) => cells.marked);
    Object.keys(COLUMNS).forEach((column, n) => {
      const order = (column === "term") === page.reversed ? "descending" : "ascending";
      headings[n].ariaSort = column === page.sortedBy ? order : null;
    });
    if (document.activeElement !== filter) filter.value = page.text;
    view.value = page.view;
    const last = page.top + page.rows.length;
    const first = Math.min(page.top + 1, last);
    position.textContent = `${count(first)}–${count(last)} of ${count(page.total)}`;
    const marks = page.marked ? `${count(page.marked)} marked. ` : "";
    message.textContent = marks + page.message || HINT;

    const current = page.rows.find(({ row }) => row === page.cursor);
    const wanted = `${page.text} ${current?.term} ${current?.tf}`;
    if (wanted === shownFor) return;
    shownFor = wanted;
    clearTimeout(timer);
    timer = setTimeout(() => send("details"), REST);
  }

  function drawDetails() {
    const { word = "", forms = [], contexts = [], absence = "" } = model.get("details");
    const lines = contexts.map(([source, before, match, after]) =>
      part(
        "ts-context",
        element("cite", {}, source),
        before.replace(/[^([/-]$/, "$& "),
        element("b", {}, match),
        after.replace(/^[^.,;:!?)\]/-]/, " $&"),
      ),
    );
    const heading = part("ts-forms", element("b", {}, word), forms.join(" · "));
    details.replaceChildren(element("i", {}, absence), heading, ...lines);
  }

  function drawEdits() {
    const edits = model.get("edits");
    editsTitle.textContent = `Edits (${count(edits.length)})`;
    const lines = (editsFold.open ? edits : []).map(([words, isLost]) => {
      const undo = button("Undo", () => send("remove", words), { ariaLabel: `Undo: ${words}` });
      return element("div", {}, undo, words, isLost ? element("i", {}, "matches no term now") : "");
    });
    editList.replaceChildren();
    for (const line of lines) editList.append(line);
  }

  function drawSuggestions() {
    const groups = model.get("suggestions");
    mergesTitle.textContent = `Suggested merges${groups ? ` (${count(groups.length)})` : ""}`;
    if (!groups?.length) {
      mergeList.textContent = groups ? "The documents define no further acronyms." : "Looking…";
      return;
    }
    // The focus stays in the list, so that Enter and Tab go through it.
    const focused = [...mergeList.querySelectorAll("button")].indexOf(document.activeElement);
    const lines = groups.map(([name, members]) => {
      const words = `${name} + ${members.join(", ")}`;
      const accept = { onclick: () => send("accept", name), ariaLabel: `Merge ${words}` };
      return element("div", {}, element("button", accept, "Merge"), words);
    });
    const all = button("Merge all", () => send("accept", ...groups.map(([name]) => name)));
    mergeList.replaceChildren(...lines, element("div", {}, all));
    mergeList.querySelectorAll("button")[Math.min(focused, groups.length - 1)]?.focus();
  }

  grid.onkeydown = (event) => {
    if (event.altKey || (event.target !== grid && [" ", "Enter"].includes(event.key))) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isPlain = !event.ctrlKey && !event.metaKey;
    const action = (isPlain ? KEYS : CONTROL_KEYS)[key];
    if (key in STEPS) send("step", STEPS[key], event.shiftKey);
    else if (action) send(...action);
    else if (isPlain && key === "r") askForName();
    else if (isPlain && key === "/") filter.select();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  filter.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    grid.focus({ preventScroll: true });
  };
  newName.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    if (event.key === "Enter" && newName.value.trim()) send("merge", newName.value);
    event.preventDefault();
    event.stopPropagation();
    grid.focus({ preventScroll: true });
  };
  newName.onblur = () => (newName.hidden = true);

  const drawers = {
    page: drawPage,
    details: drawDetails,
    edits: drawEdits,
    suggestions: drawSuggestions,
  };
  for (const [name, draw] of Object.entries(drawers)) {
    model.on(`change:${name}`, draw);
    draw();
  }
  return () => clearTimeout(timer);
}

export default { render };
