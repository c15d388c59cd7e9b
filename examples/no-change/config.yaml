# The paper's design, walked by simulated agents who never change: each keeps one α, λ, ω and θ throughout, and
# these are unrelated. Whatever is found about them is false. In this folder:
#   wayfit paper population --cores 2 --configfile config.yaml
name: no-change
data:
  grid: {rows: 6, cols: 6}
  goals: {apple: 4, banana: 24, watermelon: 33}
simulation:
  participants: 114
  parameters:
    alpha: {mean: 0.5, sd: 0.2}
    lambda: {mean: 0.6, sd: 0.2}
    omega: {mean: 0.6, sd: 0.15}
    theta: {mean: 7, sd: 2}
  phases:
    - {name: fixed, trials: 9, starts: [13], goals: [apple, banana, watermelon], order: listed}
    - {name: random, trials: 72}
extra_models: []
