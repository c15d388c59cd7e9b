// One participant at a time: their walks, fits and intervals.

const MOST_ROOMS_LISTED = 80;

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
  const rows = (table, person) => range(table.first[person], table.first[person + 1]).map((at) => rowOf(table.columns, at));
  return (person) => {
    const problems = rows(run.problems, person);
    const trials = range(run.first_trial[person], run.first_trial[person + 1]).map((at) => ({
      ...rowOf(columns, at),
      rooms: visits.slice(ends[at] - columns.n_visits[at], ends[at]),
      surprise: run.surprise.slice(ends[at] - columns.n_visits[at], ends[at]),
      problems: problems.filter((problem) => problem.trial === columns.trial[at]),
    }));
    return { trials, fits: rows(run.fits, person), intervals: rows(run.intervals, person) };
  };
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
  byId("problems").textContent = trial.problems
    .map(({ problem, action }) => `${problem[0].toUpperCase()}${problem.slice(1)}: ${action}.`)
    .join(" ");
  const route = trial.rooms.slice(0, MOST_ROOMS_LISTED).map((room) => maze.rooms[room]);
  const more = trial.rooms.length - route.length;
  byId("route").textContent = `Rooms: ${route.join(" → ")}${more ? `, and ${more} more` : ""}`;
}

function drawLengths(marks, trials, chosen) {
  const longest = largest(trials.map((trial) => trial.rooms.length - 1));
  const bars = trials.map((trial, at) => {
    const height = Math.max((trial.rooms.length - 1) / (longest || 1), 0.03);
    const mark = trial.problems.map(({ problem }) => marks.get(problem) ?? "").join(" ");
    return svg("rect", { x: at + 0.1, width: 0.8, y: 1 - height, height, class: mark });
  });
  const behind = svg("rect", { x: chosen, width: 1, height: 1, class: "chosen" });
  filled(byId("lengths"), { viewBox: `0 0 ${trials.length} 1` }, [behind, ...bars]);
  byId("longest").textContent = `Moves in each of ${counted(trials.length, "trial")}, up to ${longest}.`;
}

function showFits(data, fits) {
  const [models, lowest] = [new Map(data.models), smallest(fits.map((fit) => fit.bic))];
  const flagged = (flags, name) => (flags ?? "").split(" ").includes(name);
  const rows = fits.map((fit) => {
    const marks = (name) => (flagged(fit.at_bound, name) ? "*" : "") + (flagged(fit.unidentified, name) ? "†" : "");
    const values = data.parameters
      .filter(([name]) => fit[name] !== null)
      .map(([name, symbol]) => `${symbol}\u00a0${fixed(fit[name], 2)}${marks(name)}`);
    const cells = [models.get(fit.model), fixed(fit.bic, 1), fixed(fit.nll, 1), values.join(", ")];
    return tableRow(cells, { class: fit.bic === lowest ? "best" : "" });
  });
  const headers = ["Model", "BIC", "NLL", "Parameters"];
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
    return tableRow([symbols.get(parameter), fixed(estimate, 2), `[${fixed(low, 2)}, ${fixed(high, 2)}]`, fixed(pooled, 2), picture]);
  });
  fillTable("intervals", ["", "Fit", "95% interval", "◇", ""], rows, "There are no intervals in this phase.");
}

async function startPicker(data) {
  const maze = await unpack(data.maze);
  const [participant, phase, slider] = ["participant", "phase", "trial"].map(byId);
  const [models, best, marks] = [data.models, data.best, data.marks].map((pairs) => new Map(pairs));
  let opened = {};
  let person, trials;
  // The reader's choice outlasts anyone who lacks that phase.
  let wantedPhase = null;

  function showTrial() {
    const chosen = Number(slider.value);
    drawMap(maze, trials[chosen], trials);
    describeWalk(data.names, maze, trials[chosen]);
    drawLengths(marks, trials, chosen);
  }
  function showPhase() {
    const code = Number(phase.value);
    const name = data.names.phase[code];
    const inPhase = (row) => row.phase === name;
    trials = person.trials.filter((trial) => trial.phase === code);
    slider.max = trials.length - 1;
    byId("judge").textContent = best.has(name) ? `the leading model, ${models.get(best.get(name))},` : "the model";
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
    const codes = [...new Set(person.trials.map((trial) => trial.phase))].sort((a, b) => a - b);
    const fitted = codes.find((code) => person.fits.some((fit) => fit.phase === data.names.phase[code]));
    const shown = codes.includes(wantedPhase) ? wantedPhase : (fitted ?? codes[0]);
    filled(phase, {}, codes.map((code) => new Option(data.names.phase[code], code, false, code === shown)));
    byId("about").textContent = [
      ...data.groups.map(([column, groups]) => `${column}: ${groups[position] || "not given"}.`),
      wantedPhase === null || wantedPhase === shown ? "" : `No trials in ${data.names.phase[wantedPhase]}.`,
      person.fits.length ? "" : "Left out, with no scored choice.",
    ].join(" ");
    byId("previous").disabled = position === 0;
    byId("next").disabled = position === participant.length - 1;
    showPhase();
    markParticipant(position);
    byId("picker").dataset.shown = position;
  }
  function open(position, phaseCode = null) {
    participant.selectedIndex = Math.min(Math.max(position, 0), participant.length - 1);
    wantedPhase = phaseCode ?? wantedPhase;
    return showParticipant();
  }

  const held = data.participants.slice(0, data.starts.at(-1));
  filled(participant, {}, held.map((name, position) => new Option(name, position)));
  byId("scale").style.background = `linear-gradient(to right, ${SURPRISE_COLOURS})`;
  participant.addEventListener("change", showParticipant);
  phase.addEventListener("change", () => open(participant.selectedIndex, Number(phase.value)));
  slider.addEventListener("input", showTrial);
  byId("previous").addEventListener("click", () => open(participant.selectedIndex - 1));
  byId("next").addEventListener("click", () => open(participant.selectedIndex + 1));
  byId("lengths").addEventListener("click", (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    slider.value = Math.floor(((event.clientX - box.left) / box.width) * trials.length);
    showTrial();
  });
  const { markParticipant, worst } = await startEveryone(data, (position, phaseCode) => {
    if (position >= held.length) return byId("not-held").scrollIntoView({ block: "center" });
    open(position, phaseCode);
    byId("person").scrollIntoView();
  });
  await open(worst < held.length ? worst : 0);
  byId("picker").hidden = false;
  byId("picker-status").hidden = true;
}

if (byId("picker-data")) startPicker(JSON.parse(byId("picker-data").textContent));
