# The study of He et al. (2022). The authors' data and map are not included, so the walks are SIMULATED, and the
# rooms and the population below are this project's assumptions.
#
# For your own study, write a new file (`wayfit init` starts one) and run `snakemake --cores 8 --configfile my.yaml`.
# It takes the method's defaults, and nothing from `data`, `simulation`, `relearning` or `observer` here.
# docs/config.md lists every key.

name: paper  # Everything is written under results/<name>/.

seed: 1  # The seed of every simulation. Fitting uses no random numbers.

data:  # The navigation study's maze, and its walks unless they are simulated.
  grid:  # A grid of rooms, in place of a table of doors.
    rows: 6  # Rows of rooms. Rooms are numbered from 1, row by row.
    cols: 6  # Columns of rooms.
  # A table of goals, or each goal's room or rooms. Without it a goal is a room's name.
  goals: {apple: 4, banana: 24, watermelon: 33}

simulation:  # Simulated walks through the maze in `data`.
  participants: 114  # The number of agents.
  model: hybrid  # The model that they follow.
  max_moves: 200  # An agent gives up a trial after this many moves.
  parameters:  # Parameters that each agent draws once and keeps throughout.
    alpha: {mean: 0.5, sd: 0.2}  # The learning rate α: a normal distribution, cut at the bounds.
    lambda: {mean: 0.6, sd: 0.2}  # The trace decay λ.
  # Blocks of trials, in order.
  phases:
    - name: fixed  # The phase's name. Blocks with the same name are one phase, so phases can interleave.
      trials: 9  # The number of trials in this block.
      starts: [13]  # Start rooms, taken in turn. With none, each start is random, and never a goal's room.
      goals: [apple, banana, watermelon]  # The goals to visit. With none, all of them.
      order: listed  # The order of the goals within each round of them.
      parameters:  # Parameters that each agent draws afresh for this phase.
        omega: {mean: 0.35, sd: 0.18}  # The weight ω of the map.
        theta: {mean: 9, sd: 2.5}  # The inverse temperature θ.
      omega_theta_correlation: 0.4  # The correlation of ω and θ in this phase.
    - name: random  # The phase's name. Blocks with the same name are one phase, so phases can interleave.
      trials: 72  # The number of trials in this block.
      parameters:  # Parameters that each agent draws afresh for this phase.
        omega: {mean: 0.7, sd: 0.15}  # The weight ω of the map.
        theta: {mean: 6.5, sd: 2}  # The inverse temperature θ.
      omega_theta_correlation: -0.4  # The correlation of ω and θ in this phase.
  groups: {}  # Groups that differ, written to the participants table's `group` column.

method:  # How the navigation models are defined and fitted.
  bounds:  # The lowest and highest value of each parameter. Equal bounds fix it.
    alpha: [0.0, 1.0]  # The learning rate α.
    theta: [1.0, 15.0]  # The inverse temperature θ.
    lambda: [0.0, 1.0]  # The trace decay λ.
    omega: [0.0, 1.0]  # The weight ω of the model-based values.
  gamma: 0.8  # The discount γ of the model-based values.
  # The policy inside the map's values: null is greedy, and a number is a softmax at that θ (0 is random).
  map_theta: null
  bic_n: choices  # What n counts in BIC. The findings are given under both.
  # Values at the start of a later phase: replayed with the candidate parameters, left by the same model's best fit
  # to the earlier phase, or reset to zero.
  carry: replay
  td1_traces: replacing  # TD(1)'s traces: 1 from a door's first use, or 1 more with every use.
  td_discount: 1.0  # A discount in the TD models. The paper has none.

# Rivals to the paper's five models: built-in names, strategies joined as in map+habit, or your own .py file.
extra_models: [hybrid_forward, hybrid_discount, navigator, explorer, random]

statistics:  # How the fits are tested.
  groups: []  # Columns of the participants table that hold groups to compare.
  covariates: []  # Columns of the participants table that hold scores to correlate.
  # The phase that plays the paper's Fixed phase in the findings. With null, one named fixed, in any case.
  fixed_phase: null
  random_phase: null  # The phase that plays the paper's Random phase. With null, one named random, in any case.
  population_models: [hybrid, navigator]  # The models whose population is estimated, named as in extra_models.
  smallest_effects: {}  # For any parameter, the least difference that matters.

audit:  # How hard the audit works.
  effort: 1.0  # Multiplies every number of simulations in the audit.
  # The smallest true correlation that matters. The population model says no link only if it can exclude this.
  link_for_power: 0.4

planning:  # The sizes of study that the `planning` target tries.
  participants: [30, 60, 120]  # The numbers of participants to try, in all groups together.
  trial_multiples: [0.5, 1.0, 2.0]  # What to multiply the trials of every block in `simulation.phases` by.
  studies: 50  # How many studies of each size to simulate, times `audit.effort`.
  # What is added to each parameter's mean in one of two equal groups. With null, the groups are those of
  # `simulation.groups`, or without any they differ by 0.1 in omega.
  group_difference: null

shards: null  # Jobs that share the participants. With null, their number follows the size of the study.

relearning:  # The relearning study. Leave it out to skip it.
  data: null  # A table of two-choice trials, or a pattern of files. Without it the participants are simulated.
  columns: {}  # Your table's name for each column that it calls something else.
  missed: []  # What the choice column holds for a missed response, besides a blank, NA and the like.
  blank_reward: stop  # What a choice with a blank reward means. With no_feedback it is scored but teaches nothing.
  # Rewards are divided by this before fitting. With null it is the largest size of reward in the table.
  reward_unit: null
  reset:  # When the reset fires and ends, in the circuit and in the `switched` model.
    learned: 0.5  # A prediction is well learned once its size is this share of a full reward.
    shortfall: 0.5  # It fails when the outcome falls short of it by more than this share of it.
    trials: 3  # The reset lasts this many trials, counting the one that failed.
  circuit:  # The simulated animals' circuit.
    alpha: 0.1  # The learning rate outside a reset.
    alpha_reset: 0.9  # The learning rate during a reset.
    beta: 5.0  # The inverse temperature of the animals' choices.
    ofc_rate: 0.5  # The share of the gap to BLA's value that OFC closes on each trial.
    sign_change: true  # During a reset, an expected reward R that does not come counts as -R.
    veto: false  # A movement whose prediction failed is barred on the next trial.
  experiment:  # The simulated animals' tasks and lesions.
    animals: 200  # Simulated animals in each group.
    # Lesions to compare with the intact circuit. The three that the checks need are always run.
    lesions: [hippocampus_ofc, hippocampus_acc, acc_bla, bla_ofc, acc_dlpfc, dopamine, acc, hippocampus_bla, noradrenaline]
    training_trials: 100  # Trials before the task changes.
    test_trials: 100  # Trials after it changes.
    criterion: 10  # A task is learned once a run of this many correct choices begins.
    noise: 0.2  # With noisy rewards, the share of trials whose outcome misleads.
    short_delay: 1.0  # The wait for the sooner reward.
    long_delay: 10.0  # The wait for the later reward.
    discount: 0.25  # k in a delayed reward's worth, 1 / (1 + k delay).
    punishment: 1.0  # The size of the single punishment, where a reward is 1.
  simulation:  # The two-choice task of simulated participants.
    participants: 24  # Simulated participants, when there is no `data`.
    models: [constant, switched, pearce_hall]  # The models that they follow, in turn.
    trials: 160  # Trials for each of them.
    reversal_every: 30  # Trials between reversals, here and in recovery.
    reward_probability: 0.8  # How often the better option wins and the worse one loses, here and in recovery.
  recovery: 24  # Participants simulated from each model and fitted. With `data`, they take the fitted parameters.

observer:  # The Bayesian observer study. Leave it out to skip it.
  data: null  # A table of trials, or a pattern of files. Without it the listeners are simulated.
  columns: {}  # Your table's name for each column that it calls something else.
  missed: []  # Codes, such as 999, for a missing response or stimulus, besides a blank, NA and the like.
  # The lowest and highest possible response, over which a lapse is uniform. With null, those observed.
  response_range: null
  simulation:  # The ideal listener of the figures, and the simulated listeners.
    prior: gaussian  # Which of the next four keys says where simulated sounds come from.
    gaussian: {mean: 0.0, sd: 8.0, weight: 1.0}  # A Gaussian prior.
    mixture: [{mean: -10.0, sd: 3.0, weight: 1.0}, {mean: 10.0, sd: 3.0, weight: 1.0}]  # A mixture of Gaussians.
    uniform: [-15.0, 15.0]  # A uniform range.
    # Stimuli whose own frequencies are the prior. Repeat a place to make it more common.
    frequencies: [-15.0, -10.0, -5.0, 0.0, 5.0, 10.0, 15.0]
    noise: 4.0  # The sensory noise σ of the ideal listener. Simulated listeners have 0.5 to 1.5 times as much.
    cost: squared  # The cost that simulated listeners minimise.
    undershoot: 3.0  # With the asymmetric cost, how many times worse it is to answer too low than too high.
    training_trials: 20  # Trials with the answer shown, from which a `learned_prior` listener learns.
    participants: 15  # Simulated listeners, when there is no `data`.
    models: [no_prior, true_prior, own_prior, gain, learned_prior]  # The kinds of listener, in turn.
    trials: 400  # Trials for each of them.
  recovery: 15  # Listeners simulated from each model and fitted. With `data`, they take the fitted parameters.
