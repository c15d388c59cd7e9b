"use strict";
// Users' names reach the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const range = (start, stop) => Array.from({ length: stop - start }, (_, offset) => start + offset);
const bytes = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
const fixed = (value, digits) => (value === null ? "–" : value.toFixed(digits).replace("-", "−"));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const MOST_ROOMS_NAMED = 120;
const MOST_ROOMS_LISTED = 80;
const MOST_ROWS_UNFOLDED = 50;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.replaceChildren();
  for (const child of children) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function unpack(base64) {
  const stream = new Blob([bytes(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function runningSum(steps) {
  let sum = 0;
  return steps.map((step) => (sum += step));
}

/** A run of participants, as a function from a position in it to that person's trials, fits and intervals. */
async function openRun(packed) {
  const run = await unpack(packed);
  const visits = runningSum(run.moves);
  const ends = runningSum(run.trials.n_visits);
  const columns = { ...run.trials, trial: runningSum(run.trials.step) };
  const row = (table, at) => Object.fromEntries(Object.entries(table).map(([name, cells]) => [name, cells[at]]));
  const rows = (table, person) => range(table.first[person], table.first[person + 1]).map((at) => row(table.columns, at));
  return (person) => ({
    trials: range(run.first_trial[person], run.first_trial[person + 1]).map((at) => ({
      ...row(columns, at),
      rooms: visits.slice(ends[at] - columns.n_visits[at], ends[at]),
    })),
    fits: rows(run.fits, person),
    intervals: rows(run.intervals, person),
  });
}

const goalRooms = (maze, trial) =>
  maze.goals.filter(([goal, layout]) => goal === trial.goal && layout === trial.layout).map((entry) => entry[2]);

/** The layout's doors that can be reached from these rooms, whichever way they open: one town among several. */
function doorsAround(maze, layout, rooms) {
  const open = bytes(maze.open[layout]);
  const doors = range(0, maze.from.length).filter((door) => open[door >> 3] & (128 >> (door & 7)));
  const neighbours = maze.rooms.map(() => []);
  for (const door of doors) {
    neighbours[maze.from[door]].push(maze.to[door]);
    neighbours[maze.to[door]].push(maze.from[door]);
  }
  const reached = new Set(rooms);
  for (const room of reached) neighbours[room].forEach((other) => reached.add(other));
  return [doors.filter((door) => reached.has(maze.from[door])), reached];
}

function drawMap(maze, trial, trials) {
  const goals = goalRooms(maze, trial);
  const [doors, reached] = doorsAround(maze, trial.layout, [...trial.rooms, ...goals]);
  const rooms = [...reached];
  const [xs, ys] = [maze.x, maze.y].map((places) => rooms.map((room) => places[room]));
  const [left, top] = [smallest(xs), smallest(ys)];
  const [width, height] = [largest(xs) - left, largest(ys) - top];
  const unit = Math.max(1, width / 9, height / 9);
  const margin = 0.6 * unit;
  const at = (room) => `${maze.x[room]} ${maze.y[room]}`;
  const line = (kind, size, d, more = {}) => svg("path", { class: kind, "stroke-width": size * unit, d, ...more });

  const pairs = new Set(doors.map((door) => `${maze.from[door]} ${maze.to[door]}`));
  const arrows = doors
    .filter((door) => !pairs.has(`${maze.to[door]} ${maze.from[door]}`))
    .map((door) => {
      const [from, to] = [maze.from[door], maze.to[door]];
      const [dx, dy] = [maze.x[to] - maze.x[from], maze.y[to] - maze.y[from]];
      const [u, v] = [dx, dy].map((part) => (0.12 * part) / (Math.hypot(dx, dy) || 1));
      return `M${maze.x[from] + dx / 2 - v} ${maze.y[from] + dy / 2 + u}l${u + v} ${v - u}l${v - u} ${-u - v}`;
    });
  const others = trials
    .filter((other) => other !== trial && other.layout === trial.layout && other.environment === trial.environment)
    .filter((other) => reached.has(other.rooms[0]))
    .map((other) => line("other", 0.07, `M${other.rooms.map(at).join("L")}`));
  // The walk drifts a little as it goes, so that a door used twice shows twice.
  const moves = trial.rooms.length - 1;
  const point = (step) => {
    const drift = moves ? 0.24 * (step / moves - 0.5) : 0;
    return [maze.x[trial.rooms[step]] + drift, maze.y[trial.rooms[step]] + drift];
  };
  const walk = range(0, moves).map((step) =>
    line("move", 0.07, `M${point(step).join(" ")}L${point(step + 1).join(" ")}`, {
      stroke: `hsl(203 100% ${60 - (42 * step) / moves}%)`,
    }),
  );
  const star = (room) => {
    const corners = range(0, 10).map((corner) => {
      const [radius, angle] = [(corner % 2 ? 0.13 : 0.32) * unit, (corner * Math.PI) / 5];
      return [maze.x[room] + radius * Math.sin(angle), maze.y[room] - radius * Math.cos(angle)];
    });
    return svg("polygon", { class: "goal", points: corners.join(" ") });
  };
  // Browsers draw tiny font sizes badly, so a name is drawn large and scaled down.
  const label = (room) =>
    svg("text", { transform: `translate(${at(room)}) scale(${0.02 * unit})`, x: 6, y: -7 }, maze.rooms[room].slice(0, 14));
  const [cx, cy] = point(0);
  filled(byId("map"), { viewBox: [left - margin, top - margin, width + 2 * margin, height + 2 * margin].join(" ") }, [
    line("door", 0.025, doors.map((door) => `M${at(maze.from[door])}L${at(maze.to[door])}`).join("")),
    ...others,
    line("room", 0.025, arrows.join("")),
    line("room", 0.12 / Math.sqrt(unit), rooms.map((room) => `M${at(room)}h0`).join("")),
    ...goals.map(star),
    ...walk,
    svg("circle", { class: "start", cx, cy, r: 0.14 * unit }),
    ...(rooms.length <= MOST_ROOMS_NAMED ? rooms.map(label) : []),
  ]);
}

function describeWalk(names, maze, trial) {
  const [goal, layout, kind, environment] = ["goal", "layout", "kind", "environment"].map((key) => names[key][trial[key]]);
  const arrived = goalRooms(maze, trial).includes(trial.rooms.at(-1));
  const parts = [
    goal === "" ? "no goal" : `goal ${goal}`,
    layout && `layout ${layout}`,
    environment && `environment ${environment}`,
    kind !== "free" && kind,
    counted(trial.rooms.length - 1, "move"),
    goal !== "" && kind !== "probe" && (arrived ? "reached" : "not reached"),
  ];
  filled(byId("walk"), {}, [html("b", {}, `Trial ${trial.trial}`), `: ${parts.filter(Boolean).join(", ")}`]);
  const route = trial.rooms.slice(0, MOST_ROOMS_LISTED).map((room) => maze.rooms[room]);
  const more = trial.rooms.length - route.length;
  byId("route").textContent = `Rooms: ${route.join(" → ")}${more ? `, and ${more} more` : ""}`;
}

function drawLengths(trials, chosen) {
  const longest = largest(trials.map((trial) => trial.rooms.length - 1));
  const bars = trials.map((trial, at) => {
    const height = (trial.rooms.length - 1) / (longest || 1);
    return svg("rect", { x: at + 0.1, width: 0.8, y: 1 - height, height, class: at === chosen ? "chosen" : "" });
  });
  filled(byId("lengths"), { viewBox: `0 0 ${trials.length} 1` }, bars);
  byId("longest").textContent = `Moves in each of ${counted(trials.length, "trial")}, up to ${longest}.`;
}

function fillTable(id, headers, rows, otherwise) {
  const head = headers.map((header, at) => html("th", { scope: "col", class: at ? "number" : "" }, header));
  const parts = [html("thead", {}, html("tr", {}, ...head)), html("tbody", {}, ...rows)];
  filled(byId(id), {}, rows.length ? parts : [html("caption", {}, otherwise)]);
}

function tableRow(cells, kind = "") {
  return html("tr", { class: kind }, ...cells.map((cell, at) => html("td", { class: at ? "number" : "" }, cell)));
}

function showFits(data, fits) {
  const [models, lowest] = [new Map(data.models), smallest(fits.map((fit) => fit.bic))];
  const flagged = (flags, name) => (flags ?? "").split(" ").includes(name);
  const rows = fits.map((fit) => {
    const values = data.parameters.map(
      ([name]) => fixed(fit[name], 3) + (flagged(fit.at_bound, name) ? "*" : "") + (flagged(fit.unidentified, name) ? "†" : ""),
    );
    const cells = [models.get(fit.model), ...values, fit.n_choices, fixed(fit.nll, 1), fixed(fit.bic, 1)];
    return tableRow(cells, fit.bic === lowest ? "best" : "");
  });
  const headers = ["Model", ...data.parameters.map(([, symbol]) => symbol), "Choices", "NLL", "BIC"];
  fillTable("fits", headers, rows, "This phase has no choices to fit.");
}

function showIntervals(data, intervals) {
  const symbols = new Map(data.parameters);
  const rows = intervals.map(({ parameter, estimate, low, high, pooled }) => {
    const [least, most] = data.bounds[parameter];
    const x = (value) => 6 + (108 * (value - least)) / (most - least);
    const marks = [
      svg("path", { class: "range", d: "M6 3v10M6 8H114M114 3v10" }),
      svg("path", { class: "interval", d: `M${x(low)} 8H${x(high)}` }),
      svg("circle", { cx: x(estimate), cy: 8, r: 4 }),
      ...(pooled === null ? [] : [svg("path", { class: "pooled", d: `M${x(pooled)} 3l5 5l-5 5l-5 -5z` })]),
    ];
    const picture = svg("svg", { viewBox: "0 0 120 16", "aria-hidden": true }, ...marks);
    return tableRow([symbols.get(parameter), fixed(estimate, 3), `[${fixed(low, 3)}, ${fixed(high, 3)}]`, fixed(pooled, 3), picture]);
  });
  fillTable("intervals", ["", "Fit", "95% interval", "◇", ""], rows, "There are no intervals in this phase.");
}

async function startPicker(data) {
  const maze = await unpack(data.maze);
  const [participant, phase, slider] = ["participant", "phase", "trial"].map(byId);
  let opened = {};
  let person, trials;

  function showTrial() {
    const chosen = Number(slider.value);
    drawMap(maze, trials[chosen], trials);
    describeWalk(data.names, maze, trials[chosen]);
    drawLengths(trials, chosen);
  }
  function showPhase() {
    const code = Number(phase.value);
    const inPhase = (row) => row.phase === data.names.phase[code];
    trials = person.trials.filter((trial) => trial.phase === code);
    slider.max = trials.length - 1;
    showTrial();
    showFits(data, person.fits.filter(inPhase));
    showIntervals(data, person.intervals.filter(inPhase));
  }
  async function showParticipant() {
    const position = participant.selectedIndex;
    const index = data.starts.findLastIndex((start) => start <= position);
    if (opened.index !== index) opened = { index, run: openRun(data.runs[index]) };
    const run = await opened.run;
    if (position !== participant.selectedIndex) return; // Another was chosen meanwhile.
    person = run(position - data.starts[index]);
    const [codes, before] = [new Set(person.trials.map((trial) => trial.phase)), phase.value];
    filled(phase, {}, [...codes].map((code) => new Option(data.names.phase[code], code, false, `${code}` === before)));
    byId("previous").disabled = position === 0;
    byId("next").disabled = position === participant.length - 1;
    byId("picker").dataset.shown = position;
    showPhase();
  }
  function step(by) {
    participant.selectedIndex = Math.min(Math.max(participant.selectedIndex + by, 0), participant.length - 1);
    showParticipant();
  }

  filled(participant, {}, data.participants.map((name, position) => new Option(name, position)));
  participant.addEventListener("change", showParticipant);
  phase.addEventListener("change", showPhase);
  slider.addEventListener("input", showTrial);
  byId("previous").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  byId("lengths").addEventListener("click", (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    slider.value = Math.floor(((event.clientX - box.left) / box.width) * trials.length);
    showTrial();
  });
  await showParticipant();
  byId("picker").hidden = false;
  byId("picker-status").hidden = true;
}

// Paper cannot be unfolded. A long table is printed only if the reader has opened it.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open])")].filter(
    (details) => details.querySelectorAll("tr").length <= MOST_ROWS_UNFOLDED,
  );
  folded.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
for (const picture of document.querySelectorAll(".picture")) {
  picture.addEventListener("click", () => picture.classList.toggle("enlarged"));
}
if (byId("picker-data")) startPicker(JSON.parse(byId("picker-data").textContent));
