# Made-up position logs, one for each person. In this folder: wayfit check --cores 2 --configfile config.yaml
name: positions
data:
  steps: logs/*.csv
  participant_from_file: "sub-{participant}_walk"
  columns: {goal: Target, x: PosX, y: PosZ} # in Unity the floor is x and z
  grid: {rows: 4, cols: 4}
  positions: {origin: [2.5, 2.5], cell_size: 5} # the centre of room 1, and the width of a room
  goals: {fountain: 4, statue: 14}
