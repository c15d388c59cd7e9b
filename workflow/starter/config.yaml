# A study to start from. Its walks are simulated: replace the tables, and edit the keys below.
#   wayfit check --configfile config.yaml    reads the data, reports on it and draws the maze
#   wayfit --configfile config.yaml          makes everything
# Paths are relative to the folder that you run wayfit in. docs/config.md lists every key.

name: my-study  # everything is written under results/my-study/

data:
  # One row for each room visited: participant, trial, goal, step, room, and optionally phase.
  # A pattern such as logs/*.csv works too. The example's data_source column marks it as simulated.
  steps: steps.csv
  # If your columns have other names:
  # columns: {participant: Subject, room: Zone}

  # For tracks of x and y, or one file for each trial, see docs/tracks.md.

  # The maze, with rooms numbered from 1, row by row. | and -- are walls, and X is blocked.
  #    1  2 | 3  4  5
  #    6  7   8  9 10
  #   11  X  13 14 15
  #             --
  #   16 17  18 19 20
  grid: {rows: 4, cols: 5, walls: [[2, 3], [14, 19]], blocked: [12]}
  # For any other maze, replace `grid` with a table of from and to, one row for each direction of each door:
  # doors: doors.csv

  # Each goal's room. Leave this out if the goal column already holds rooms.
  goals: {key: 5, lamp: 16, clock: 20}

  # Optional: one row for each participant, with any groups and scores.
  participants: participants.csv

# Optional: columns of the participants table to test the fits against.
statistics:
  groups: [age_group]
  covariates: [age]

# Rivals to the paper's five models. [] fits none.
# extra_models: [hybrid_forward, hybrid_discount, random]

# The seed of the audit's simulations. Fitting uses no random numbers.
seed: 1
