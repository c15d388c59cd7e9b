# A model of your own, on the grid example's made-up walks. In this folder:
#   wayfit paper --cores 2 --configfile config.yaml
name: own-model
data:
  steps: ../grid/steps.csv
  grid: {rows: 4, cols: 5, walls: [[2, 3], [14, 19]], blocked: [12]}
  goals: {key: 5, lamp: 16, clock: 20}
extra_models: [hybrid_recency.py, hybrid_forward, random]
