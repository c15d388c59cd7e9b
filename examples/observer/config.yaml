# Made-up answers to sounds on a line. In this folder: wayfit observer --cores 2 --configfile config.yaml
name: sounds
observer:
  data: trials.csv
  columns: {participant: Listener}
  response_range: [-45, 45] # the ends of the pointer's scale
  recovery: 5
