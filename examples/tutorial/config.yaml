# The made-up study of docs/tutorial.md. In this folder: wayfit --configfile config.yaml
name: town
data:
  steps: walks.csv
  columns: {participant: Subject, phase: Day, goal: Target}
  grid:
    rows: 5
    cols: 5
    walls: [[2, 3], [7, 8], [12, 13], [9, 14], [10, 15], [17, 22], [18, 23], [19, 20]]
  goals: {bakery: 3, library: 20, station: 22}
  goals_known: true
  participants: people.csv
statistics:
  groups: [age]
audit:
  effort: 0.2
