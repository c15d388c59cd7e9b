# Made-up walks on a grid, by two age groups. In this folder: wayfit check --cores 2 --configfile config.yaml
name: grid
data:
  steps: steps.csv
  #  1  2 | 3  4  5
  #  6  7   8  9 10
  # 11  #  13 14 15
  #           --
  # 16 17  18 19 20
  grid: {rows: 4, cols: 5, walls: [[2, 3], [14, 19]], blocked: [12]}
  goals: {key: 5, lamp: 16, clock: 20}
  participants: participants.csv
statistics:
  groups: [age_group]
  covariates: [age]
