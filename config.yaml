name: paper
data:
  grid: {rows: 6, cols: 6}
  goals: {apple: 4, banana: 24, watermelon: 33}
simulation:
  participants: 114
  max_moves: 200
  parameters:
    alpha: {mean: 0.5, sd: 0.2}
    lambda: {mean: 0.6, sd: 0.2}
  phases:
    - name: fixed
      trials: 9
      starts: [13]
      goals: [apple, banana, watermelon]
      order: listed
      parameters:
        omega: {mean: 0.35, sd: 0.18}
        theta: {mean: 9, sd: 2.5}
      omega_theta_correlation: 0.4
    - name: random
      trials: 72
      parameters:
        omega: {mean: 0.7, sd: 0.15}
        theta: {mean: 6.5, sd: 2}
      omega_theta_correlation: -0.4
relearning: {}
observer: {}
