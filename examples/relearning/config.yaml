# Made-up choices in a reversal task. In this folder: wayfit relearning --cores 2 --configfile config.yaml
name: reversals
relearning:
  data: trials.csv
  columns: {participant: Subject, reward: Points}
  missed: [timeout]
  experiment: {animals: 40, lesions: [acc_bla, noradrenaline]} # the simulated circuit, kept small
  recovery: 6
