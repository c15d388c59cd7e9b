// Everyone's fit and data quality, as strips of dots and as a table that sorts.

const FIRST_ROWS = 6;
const MORE_ROWS = 100;

const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0);
const ratio = (part, whole) => (whole ? part / whole : null);
const shareOfTrials = (name, key) => ({
  name,
  of: (rows) => ratio(sum(rows, key), sum(rows, "trials")),
  text: percent,
  optional: true,
});
/** Each is worked out from one person's rows, one for each phase. An optional one shows if anyone has any. */
const MEASURES = [
  {
    name: "Fit (pseudo-R²)",
    of: (rows) => ratio(sum(rows, "chance_nll") - sum(rows, "nll"), sum(rows, "chance_nll")),
    text: (value) => fixed(value, 2),
  },
  {
    name: "Excessive distance",
    of: (rows) => ratio(sum(rows, "excessive_distance"), rows.filter((row) => row.excessive_distance !== null).length),
    text: (value) => fixed(value, 2),
  },
  { name: "Choices", of: (rows) => sum(rows, "n_choices"), text: (value) => value.toLocaleString("en") },
  shareOfTrials("Unfinished trials", "unfinished"),
  shareOfTrials("Cut trials", "cut"),
  shareOfTrials("Trials with a jump", "doorless"),
];

/** One measure's dots. Returns a function that rings a participant's. */
function drawStrip(measure, column, people, colourOf, open) {
  const shown = people.filter((person) => person.values[column] !== null);
  const values = shown.map((person) => person.values[column]);
  const [low, high] = [smallest(values), largest(values)];
  // Percentages stretch with the page, and leave the dots round. The golden ratio spreads them evenly in height.
  const x = (person) => 2 + 96 * (ratio(person.values[column] - low, high - low) ?? 0.5);
  const y = (person) => 20 + 60 * ((person.position * 0.618034) % 1);
  const dot = (person, more) => svg("circle", { cx: `${x(person)}%`, cy: `${y(person)}%`, ...more });
  const radius = shown.length > 500 ? 1.5 : 4;
  const dots = shown.map((person) => dot(person, { r: radius, fill: colourOf(person), "data-position": person.position }));
  const ring = svg("g", { class: "ring" });
  const strip = filled(svg("svg", {}), { role: "img", "aria-label": measure.name }, [...dots, ring]);
  const nearest = (event) => {
    const box = strip.getBoundingClientRect();
    const away = (person) =>
      Math.hypot(box.left + (box.width * x(person)) / 100 - event.clientX, box.top + (box.height * y(person)) / 100 - event.clientY);
    return shown.reduce((a, b) => (away(b) < away(a) ? b : a));
  };
  const ends = [low, high].map((value) => html("small", {}, measure.text(value)));
  const row = html("div", { class: "strip" }, html("span", {}, measure.name), ends[0], strip, ends[1]);
  strip.addEventListener("click", (event) => open(nearest(event)));
  strip.addEventListener("pointermove", (event) => (row.title = nearest(event).name));
  byId("strips").append(row);
  return (position) =>
    filled(ring, {}, shown.filter((person) => person.position === position).map((person) => dot(person, { r: 7 })));
}

async function startEveryone(data, openParticipant) {
  const totals = await unpack(data.everyone);
  const rows = totals.position.map((_, at) => rowOf(totals, at));
  const measures = MEASURES.filter((measure) => !measure.optional || measure.of(rows) > 0);
  const filter = byId("everyone-phase");
  const groups = data.groups[0]?.[1] ?? [];
  const colours = new Map(data.group_colours);
  const colourOf = ({ position }) => colours.get(groups[position]) ?? "#56616b";
  const open = (person) => openParticipant(person.position, filter.value === "" ? null : Number(filter.value));
  const columns = [
    { name: "Participant", of: (person) => person.name, text: String },
    ...data.groups.map(([name, cells]) => ({ name, of: (person) => cells[person.position] || null, text: String })),
    ...measures.map((measure, at) => ({ ...measure, of: (person) => person.values[at] })),
  ];
  let [sorted, rising, most, marked] = [columns[1 + data.groups.length], true, FIRST_ROWS, null];
  let people, rings;

  function showTable() {
    const names = new Intl.Collator("en", { numeric: true });
    people.sort((first, second) => {
      const [a, b] = [first, second].map(sorted.of);
      if (a === null || b === null) return (a === null) - (b === null);
      return (typeof a === "string" ? names.compare(a, b) : a - b) * (rising ? 1 : -1);
    });
    const headers = columns.map((column) => {
      const button = html("button", { type: "button" }, column.name, column === sorted ? (rising ? " ▲" : " ▼") : "");
      button.addEventListener("click", () => {
        [sorted, rising] = [column, column !== sorted || !rising];
        showTable();
        byId("everyone").querySelectorAll("thead button")[columns.indexOf(column)].focus();
      });
      return button;
    });
    const lines = people.slice(0, most).map((person) => {
      const [name, ...cells] = columns.map((column) => (column.of(person) === null ? "–" : column.text(column.of(person))));
      const line = tableRow([html("button", { type: "button" }, name), ...cells]);
      line.addEventListener("click", () => open(person));
      return line;
    });
    fillTable("everyone", headers, lines, "Nobody has this phase.");
    byId("more").hidden = most >= people.length;
    byId("more").textContent = `Show more of the ${people.length.toLocaleString("en")}`;
  }
  function markParticipant(position) {
    marked = position;
    for (const ring of rings) ring(position);
  }
  function showEveryone() {
    const own = data.participants.map(() => []);
    for (const row of rows) if (filter.value === "" || row.phase === data.names.phase[filter.value]) own[row.position].push(row);
    people = own
      .map((phases, position) => ({ position, name: data.participants[position], values: measures.map((measure) => measure.of(phases)) }))
      .filter(({ position }) => own[position].length);
    byId("strips").replaceChildren();
    rings = measures.flatMap((measure, at) =>
      people.some((person) => person.values[at] !== null) ? [drawStrip(measure, at, people, colourOf, open)] : [],
    );
    markParticipant(marked);
    showTable();
  }

  filter.append(...data.names.phase.map((name, code) => new Option(name, code)));
  filter.parentElement.hidden = data.names.phase.length < 2;
  const keys = [...colours].map(([group, colour]) => html("span", { class: "key", style: `--key: ${colour}` }, group));
  byId("group-keys").append(...keys);
  filter.addEventListener("change", showEveryone);
  byId("more").addEventListener("click", () => ((most += MORE_ROWS), showTable()));
  showEveryone();
  return { markParticipant, worst: people[0].position };
}
