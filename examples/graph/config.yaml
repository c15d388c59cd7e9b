# Made-up walks through a museum. In this folder: wayfit check --cores 2 --configfile config.yaml
name: graph
data:
  steps: steps.csv # has guided and probe trials
  doors: doors.csv # Tower to Birds is one-way, and the bridge is open in one layout
  goals: goals.csv # the exit is two rooms, and the guide moves with the layout
  columns: {participant: Subject, room: Place}
  phases: [learning, detour] # needed because trial numbers start again in each phase
