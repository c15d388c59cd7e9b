// One walk on the map of its maze.

const MOST_ROOMS_NAMED = 120;
/** By surprise in half bits: from pale blue for a move that was certain, to dark red for one in 32 or less. */
const SURPRISE_COLOURS = [
  ...["#9ecae8", "#7db7de", "#5aa2d2", "#6c94b8", "#a99a78", "#e69f00"],
  ...["#e08000", "#d55e00", "#b93f0a", "#962112", "#6e0018"],
];
const UNSCORED_COLOUR = "#8a939b";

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

function arrowhead([x, y], [toX, toY], size) {
  const [dx, dy] = [toX - x, toY - y];
  const [u, v] = [dx, dy].map((part) => (size * part) / (Math.hypot(dx, dy) || 1));
  return `M${x + dx / 2 - v} ${y + dy / 2 + u}l${u + v} ${v - u}l${v - u} ${-u - v}`;
}

/** For a door from a room to itself. */
const loop = ([x, y], radius) => `M${x} ${y}a${radius} ${radius} 0 1 0 -0.01 -0.01`;

function drawMap(maze, trial, trials) {
  const goals = goalRooms(maze, trial);
  const [doors, reached] = doorsAround(maze, trial.layout, [...trial.rooms, ...goals]);
  const rooms = [...reached];
  const [xs, ys] = [maze.x, maze.y].map((places) => rooms.map((room) => places[room]));
  const [left, top] = [smallest(xs), smallest(ys)];
  const [width, height] = [largest(xs) - left, largest(ys) - top];
  const unit = Math.max(0.35, width / 8, height / 8);
  const small = Math.min(unit, 1); // for marks that must stay within a door's length
  const margin = 0.6 * unit;
  const place = (room) => [maze.x[room], maze.y[room]];
  const at = (room) => place(room).join(" ");
  const doorPath = (door) =>
    maze.from[door] === maze.to[door] ? loop(place(maze.to[door]), 0.2 * small) : `M${at(maze.from[door])}L${at(maze.to[door])}`;
  const line = (kind, size, d, more = {}) => svg("path", { class: kind, "stroke-width": size * unit, d, ...more });

  const pairs = new Set(doors.map((door) => `${maze.from[door]} ${maze.to[door]}`));
  const arrows = doors
    .filter((door) => !pairs.has(`${maze.to[door]} ${maze.from[door]}`))
    .map((door) => arrowhead(place(maze.from[door]), place(maze.to[door]), 0.12 * small));
  const others = trials
    .filter((other) => other !== trial && other.layout === trial.layout && other.environment === trial.environment)
    .filter((other) => reached.has(other.rooms[0]))
    .map((other) => line("other", 0.07, `M${other.rooms.map(at).join("L")}`));
  // The walk drifts a little as it goes, so that a door used twice shows twice.
  const moves = trial.rooms.length - 1;
  const point = (step) => {
    const drift = moves ? 0.24 * small * (step / moves - 0.5) : 0;
    return [maze.x[trial.rooms[step]] + drift, maze.y[trial.rooms[step]] + drift];
  };
  const walk = range(0, moves).map((step) => {
    const [from, to] = [point(step), point(step + 1)];
    const stays = trial.rooms[step] === trial.rooms[step + 1];
    const d = stays ? loop(from, 0.2 * small) : `M${from.join(" ")}L${to.join(" ")}${arrowhead(from, to, 0.1 * small)}`;
    const surprise = trial.surprise[step];
    return line("move", 0.055, d, { stroke: SURPRISE_COLOURS[surprise] ?? UNSCORED_COLOUR, "data-surprise": surprise });
  });
  // The surprising moves lie on top.
  walk.sort((a, b) => a.dataset.surprise - b.dataset.surprise);
  const star = (room) => {
    const corners = range(0, 10).map((corner) => {
      const [radius, angle] = [(corner % 2 ? 0.13 : 0.32) * unit, (corner * Math.PI) / 5];
      return [maze.x[room] + radius * Math.sin(angle), maze.y[room] - radius * Math.cos(angle)];
    });
    return svg("polygon", { class: "goal", points: corners.join(" ") });
  };
  // Browsers draw tiny font sizes badly, so a name is drawn large and scaled down.
  const label = (room) =>
    svg("text", { transform: `translate(${at(room)}) scale(${0.025 * unit})`, x: 6, y: -7 }, maze.rooms[room].slice(0, 14));
  const [cx, cy] = point(0);
  filled(byId("map"), { viewBox: [left - margin, top - margin, width + 2 * margin, height + 2 * margin].join(" ") }, [
    line("door", 0.025, doors.map(doorPath).join("")),
    ...others,
    line("room", 0.025, arrows.join("")),
    line("room", 0.12 / Math.sqrt(Math.max(unit, 1)), rooms.map((room) => `M${at(room)}h0`).join("")),
    ...goals.map(star),
    ...walk,
    svg("circle", { class: "start", cx, cy, r: 0.14 * unit }),
    ...(rooms.length <= MOST_ROOMS_NAMED ? rooms.map(label) : []),
  ]);
}
