# How the made-up walks in this folder were simulated. The tutorial does not need this file.
name: tutorial-source
data:
  grid: {rows: 5, cols: 5, walls: [[2, 3], [7, 8], [12, 13], [9, 14], [10, 15], [17, 22], [18, 23], [19, 20]]}
  goals: {bakery: 3, library: 20, station: 22}
simulation:
  participants: 32
  model: hybrid
  parameters:
    alpha: {mean: 0.5, sd: 0.15}
    lambda: {mean: 0.6, sd: 0.15}
    theta: {mean: 9, sd: 2}
    omega: {mean: 0.75, sd: 0.1}
  phases:
    - {name: day1, trials: 15}
    - {name: day2, trials: 15}
  groups:
    younger: {}
    older: {shift: {omega: -0.3}}
