# A made-up water maze, with one file for each trial. In this folder: wayfit check --cores 2 --configfile config.yaml
name: pool
data:
  steps: tracks/*.csv
  participant_from_file: "{phase}_*" # the day is in each file's name
  columns: {participant: Animal} # Animal and Trial are stated above each header
  fill: {goal: platform}
  phases: [day1, day2]
  arena: {centre: [0, 0], radius: 75, cell_size: 20}
  goals: {platform: {centre: [-30, 25], radius: 6}}
