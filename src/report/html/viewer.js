// Steps through games. It knows no rules: the engine has worked out each frame, and the page has each shape to copy.

/**
 * @typedef {object} Frame
 * @property {"plain" | "excused" | "error"} kind
 * @property {string} label The move as it is written.
 * @property {string} caption
 * @property {[number, number, string | null][]} [changes] Row, column and new piece, since the frame before.
 * @property {[number, number, string][]} [marks] Row, column and mark.
 * @property {boolean} [last] Whether the board is the final one, which has the lines.
 *
 * @typedef {object} Film
 * @property {number} cell The side of a cell in the picture.
 * @property {number} opening The frame to begin with.
 * @property {string} lines The path along the final board's lines.
 * @property {Frame[]} frames
 */

/**
 * The element that the page is known to have.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

const viewer = find(document, ".viewer", HTMLElement);
const games = [...viewer.querySelectorAll("article")];
const select = find(viewer, "select", HTMLSelectElement);
const controls = find(viewer, ".controls", HTMLElement);
const caption = find(controls, ".caption", HTMLElement);
const slider = find(controls, "input", HTMLInputElement);
const moves = find(controls, ".moves", HTMLElement);
const NOTICES = { plain: "", excused: "warn", error: "bad" };
/** @type {Film} */
const NO_FILM = { cell: 0, opening: 0, lines: "", frames: [] };

let game = 0;
let film = NO_FILM;
let step = 0;

/**
 * What each key does, as the game and the step that it leads to. The buttons name these keys too.
 * @type {Record<string, () => { game?: number, step?: number }>}
 */
const KEYS = {
  ArrowLeft: () => ({ step: step - 1 }),
  ArrowRight: () => ({ step: step + 1 }),
  Home: () => ({ step: 0 }),
  End: () => ({ step: film.frames.length - 1 }),
  e: () => {
    const errors = film.frames.flatMap((frame, index) => (frame.kind === "error" ? [index] : []));
    return { step: errors.find((index) => index > step) ?? errors[0] ?? step };
  },
  p: () => ({ game: game - 1 }),
  n: () => ({ game: game + 1 }),
};

/**
 * What `key` would do now, unless that is nothing.
 * @param {string} key
 * @returns {(() => void) | null}
 */
function action(key) {
  const { game: toGame = game, step: toStep = step } = KEYS[key]();
  if (toGame !== game && toGame in games) return () => showGame(toGame);
  if (toStep !== step && toStep in film.frames) return () => showStep(toStep);
  return null;
}

/** @param {number} index */
function showGame(index) {
  game = select.selectedIndex = index;
  games.forEach((article, other) => (article.hidden = other !== index));
  const data = games[index].querySelector("script")?.textContent;
  film = data ? JSON.parse(data) : NO_FILM;
  // Hiding the controls must not take the keys away from someone who is using them.
  if (!data && controls.contains(document.activeElement)) viewer.focus({ preventScroll: true });
  controls.hidden = !data;
  const [rows, columns] = [labels("rows").length, labels("columns").length];
  viewer.classList.toggle("tall", rows > 12);
  viewer.classList.toggle("wide", columns > (rows > 12 ? 32 : 16));
  slider.max = String(film.frames.length - 1);
  moves.replaceChildren(...film.frames.map(chip));
  if (data) showStep(film.opening);
  else updateButtons();
}

/** @param {number} index */
function showStep(index) {
  step = index;
  const frame = film.frames[index];
  const cells = cellsAt(index);
  const board = find(games[game], "figure svg", SVGElement);
  const pieces = cells.flatMap((line, row) =>
    line.flatMap((piece, column) => (piece ? [copy(games[game], piece, row, column)] : [])),
  );
  const marks = (frame.marks ?? []).map(([row, column, mark]) => copy(controls, mark, row, column));
  find(board, ".pieces", SVGElement).replaceChildren(...pieces);
  find(board, ".marks", SVGElement).replaceChildren(...marks);
  board.querySelectorAll(".line").forEach((line) => line.setAttribute("d", frame.last ? film.lines : ""));
  describe(cells);

  viewer.dataset.kind = frame.kind;
  caption.className = `caption notice ${NOTICES[frame.kind]}`;
  caption.textContent = frame.caption;
  slider.value = String(index);
  slider.setAttribute("aria-valuetext", frame.caption);
  moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = find(moves.children[index], "button", HTMLElement);
  current.setAttribute("aria-current", "step");
  moves.scrollTop = current.offsetTop - (moves.clientHeight - current.offsetHeight) / 2;
  updateButtons();
}

/**
 * The labels of the board on show.
 * @param {"rows" | "columns"} side
 * @returns {string[]}
 */
function labels(side) {
  return [...games[game].querySelectorAll(`.labels .of-${side} text`)].map((label) => label.textContent ?? "");
}

/**
 * The piece on each cell of a frame, row by row from the top.
 * @param {number} index
 * @returns {(string | null)[][]}
 */
function cellsAt(index) {
  const width = labels("columns").length;
  const cells = labels("rows").map(() => Array(width).fill(null));
  for (const frame of film.frames.slice(0, index + 1)) {
    for (const [row, column, piece] of frame.changes ?? []) cells[row][column] = piece;
  }
  return cells;
}

/**
 * A copy of the shape that the legend in `owner` has under `name`, put on a cell.
 * @param {Element} owner
 * @param {string} name
 * @param {number} row
 * @param {number} column
 * @returns {Element}
 */
function copy(owner, name, row, column) {
  const shape = document.importNode(find(owner, `.legend .${name}`, SVGElement), true);
  shape.setAttribute("transform", `translate(${column * film.cell} ${row * film.cell})`);
  return shape;
}

/**
 * Puts the board into words, for those who cannot see it.
 * @param {(string | null)[][]} cells
 */
function describe(cells) {
  /** @param {string | null} piece */
  const word = (piece) => (piece ? find(games[game], `.legend .${piece}`, SVGElement).textContent || piece : "empty");
  const items = labels("rows").map((label, row) => {
    const item = document.createElement("li");
    item.textContent = `Row ${label}: ${cells[row].map(word).join(", ")}`;
    return item;
  });
  find(controls, ".rows", HTMLElement).replaceChildren(...items);
}

/**
 * A frame's entry in the list of moves. The arrow keys reach it, so Tab need not.
 * @param {Frame} frame
 * @param {number} index
 * @returns {Element}
 */
function chip(frame, index) {
  const button = document.createElement("button");
  Object.assign(button, { className: frame.kind, tabIndex: -1, title: frame.caption, ariaLabel: frame.caption });
  button.textContent = frame.label.trim() || "␣";
  button.addEventListener("click", () => showStep(index));
  const item = document.createElement("li");
  item.append(button);
  return item;
}

// A button that is disabled outright would drop the focus.
function updateButtons() {
  for (const button of viewer.querySelectorAll("button[data-key]")) {
    button.ariaDisabled = String(!action(button.getAttribute("data-key") ?? ""));
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (!Object.hasOwn(KEYS, key) || event.altKey || event.ctrlKey || event.metaKey) return;
  const target = event.target instanceof Element ? event.target : document.body;
  // A list of games and a wide error have their own use for all but letters; so has a longer page for Home and End.
  const ours = viewer.contains(target)
    ? key.length === 1 || !target.matches("select, pre")
    : target === document.body && (key.startsWith("Arrow") || viewer.closest("main > :only-child") !== null);
  if (!ours) return;
  event.preventDefault();
  action(key)?.();
}

games.forEach((article, index) => {
  const [title, code] = [".title", ".badge"].map((selector) => article.querySelector(selector)?.textContent);
  select.add(new Option(`${index + 1} of ${games.length} · ${title}${code ? ` · ${code}` : ""}`));
});
select.addEventListener("change", () => showGame(select.selectedIndex));
slider.addEventListener("input", () => showStep(slider.valueAsNumber));
for (const button of viewer.querySelectorAll("button[data-key]")) {
  button.addEventListener("click", () => action(button.getAttribute("data-key") ?? "")?.());
}
document.addEventListener("keydown", onKey);
find(viewer, ".picker", HTMLElement).hidden = games.length < 2;
viewer.classList.add("live");
showGame(0);
