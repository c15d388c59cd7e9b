# Written by `wayfit freeze`, and read by `wayfit verify`.
run:
  version: 0.1.0
  commit: 24db9f39391a9f7ae34dfdc91bac00cd61c91204
  code_sha256: 004f836ce238429224174a40dc38b6c5334d3a1e9555deba2e4f79fdf860ea75
  config:
    name: paper
    seed: 1
    data:
      steps: null
      doors: null
      two_way_doors: false
      grid:
        rows: 6
        cols: 6
        walls: []
        blocked: []
      goals: {apple: '4', banana: '24', watermelon: '33'}
      rooms: null
      participants: null
      columns: {}
      participant_from_file: null
      leave_out: []
      phases: []
      positions: null
    simulation:
      participants: 114
      model: hybrid
      max_moves: 200
      parameters:
        alpha: {mean: 0.5, sd: 0.2}
        lambda: {mean: 0.6, sd: 0.2}
      phases:
      - name: fixed
        trials: 9
        starts: ['13']
        goals: [apple, banana, watermelon]
        order: listed
        layout: null
        environment: ''
        kind: free
        parameters:
          omega: {mean: 0.35, sd: 0.18}
          theta: {mean: 9.0, sd: 2.5}
        omega_theta_correlation: 0.4
      - name: random
        trials: 72
        starts: []
        goals: []
        order: shuffled
        layout: null
        environment: ''
        kind: free
        parameters:
          omega: {mean: 0.7, sd: 0.15}
          theta: {mean: 6.5, sd: 2.0}
        omega_theta_correlation: -0.4
      groups: {}
    method:
      bounds:
        alpha: [0.0, 1.0]
        theta: [1.0, 15.0]
        lambda: [0.0, 1.0]
        omega: [0.0, 1.0]
      gamma: 0.8
      map_theta: null
      bic_n: choices
      carry: replay
      td1_traces: replacing
      td_discount: 1.0
    extra_models: [hybrid_forward, hybrid_discount, random]
    statistics:
      groups: []
      covariates: []
      fixed_phase: null
      random_phase: null
    audit: {effort: 1.0, link_for_power: 0.4}
    planning:
      participants: [30, 60, 120]
      trial_multiples: [0.5, 1.0, 2.0]
      studies: 50
      group_difference: null
    shards: null
    relearning:
      data: null
      columns: {}
      missed: [NA, N/A, NaN, nan]
      blank_reward: stop
      reward_unit: null
      reset: {learned: 0.5, shortfall: 0.5, trials: 3}
      circuit: {alpha: 0.1, alpha_reset: 0.9, beta: 5.0, ofc_rate: 0.5, sign_change: true, veto: false}
      experiment:
        animals: 200
        lesions: [hippocampus_ofc, hippocampus_acc, acc_bla, bla_ofc, acc_dlpfc, dopamine, acc, hippocampus_bla, noradrenaline]
        training_trials: 100
        test_trials: 100
        criterion: 10
        noise: 0.2
        short_delay: 1.0
        long_delay: 10.0
        discount: 0.25
        punishment: 1.0
      simulation:
        participants: 24
        models: [constant, switched, pearce_hall]
        trials: 160
        reversal_every: 30
        reward_probability: 0.8
      recovery: 24
    observer:
      data: null
      columns: {}
      missed: []
      response_range: null
      simulation:
        prior: gaussian
        gaussian: {mean: 0.0, sd: 8.0, weight: 1.0}
        mixture:
        - {mean: -10.0, sd: 3.0, weight: 1.0}
        - {mean: 10.0, sd: 3.0, weight: 1.0}
        uniform: [-15.0, 15.0]
        frequencies: [-15.0, -10.0, -5.0, 0.0, 5.0, 10.0, 15.0]
        noise: 4.0
        cost: squared
        undershoot: 3.0
        training_trials: 20
        participants: 15
        models: [no_prior, true_prior, own_prior, gain, learned_prior]
        trials: 400
      recovery: 15
  inputs: {}
  seeds: {seed: 1}
  packages: {python: 3.11.7, beautifulsoup4: 4.15.0, jinja2: 3.1.6, llvmlite: 0.50.0, markupsafe: 3.0.4, matplotlib: 3.11.2, networkx: 3.6.1, numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, pillow: 13.0.0, pingouin: 0.7.0, pyarrow: 27.0.0, pydantic: 2.14.4, python-calamine: 0.12.0, pyyaml: 6.0.5, scipy: 1.17.1, snakemake: 9.27.2, snakemake-executor-plugin-slurm: 2.8.0, statsmodels: 0.15.0, xlsxwriter: 3.3.8}
numbers:
  fits.csv:
    fixed | td0: {nll: 208.1458856, bic: 426.2231152, alpha: 0.8606167875, theta: 13.32182245, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | td1: {nll: 208.0184858, bic: 425.9683155, alpha: 0.256419474, theta: 8.361171481, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | td_lambda: {nll: 202.618686, bic: 420.134388, alpha: 0.6283994615, theta: 11.76762303, lambda: 0.4709328011, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | model_based: {nll: 200.4001218, bic: 405.7659156, theta: 4.743840319, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | hybrid: {nll: 194.5426007, bic: 408.9478894, alpha: 0.716375277, theta: 12.36083726, lambda: 0.4583770575, omega: 0.3570815343, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | hybrid_forward: {nll: 194.0308495, bic: 412.890059, alpha: 0.7158530678, theta: 12.35462957, lambda: 0.4525400846, omega: 0.3580182728, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | hybrid_discount: {nll: 193.9748995, bic: 412.778159, alpha: 0.5736036095, theta: 70.8718917, lambda: 0.4272520346, omega: 0.3216203549, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | random: {nll: 214.0983289, bic: 428.1966579, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    random | td0: {nll: 679.4528072, bic: 1371.661486, alpha: 0.5927153728, theta: 3.383173584, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | td1: {nll: 688.6645282, bic: 1390.084928, alpha: 0.1171070154, theta: 7.824300422, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | td_lambda: {nll: 661.7949568, bic: 1342.723722, alpha: 0.4181343471, theta: 4.21430664, lambda: 0.6225075404, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | model_based: {nll: 662.1602749, bic: 1330.698486, theta: 6.952485445, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | hybrid: {nll: 635.1459031, bic: 1295.80355, alpha: 0.5201126186, theta: 7.513864942, lambda: 0.5667710195, omega: 0.6663875176, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | hybrid_forward: {nll: 634.5568304, bic: 1301.003341, alpha: 0.5175533146, theta: 7.524769313, lambda: 0.566643602, omega: 0.6648251533, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | hybrid_discount: {nll: 634.6913169, bic: 1301.272314, alpha: 0.5282861585, theta: 15.19827176, lambda: 0.5758147929, omega: 0.6688559271, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | random: {nll: 802.9966947, bic: 1605.993389, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
  stats/selection.csv:
    td0: {selected: 'False'}
    td1: {selected: 'False'}
    td_lambda: {selected: 'True'}
  stats/anova.csv:
    td | fixed: {F: 14.99557611, df1: 2.0, df2: 226.0, p: 7.670677012e-07}
    td | random: {F: 131.448872, df1: 2.0, df2: 226.0, p: 1.357112574e-38}
    hybrid | fixed: {F: 52.40513998, df1: 2.0, df2: 226.0, p: 2.003673625e-19}
    hybrid | random: {F: 31.98367723, df1: 2.0, df2: 226.0, p: 5.872251064e-13}
  stats/model_pairs.csv:
    td | fixed | td0 | td1: {t: 0.1738021497, p: 0.86233193}
    td | fixed | td0 | td_lambda: {t: 4.142305395, p: 6.661192438e-05}
    td | fixed | td1 | td_lambda: {t: 8.831280456, p: 1.531962676e-14}
    td | random | td0 | td1: {t: -5.195113159, p: 9.159752379e-07}
    td | random | td0 | td_lambda: {t: 9.810605714, p: 8.323700057e-17}
    td | random | td1 | td_lambda: {t: 21.75297085, p: 3.347597841e-42}
    hybrid | fixed | td_lambda | model_based: {t: 7.546026082, p: 1.234637194e-11}
    hybrid | fixed | td_lambda | hybrid: {t: 10.66425751, p: 8.583205287e-19}
    hybrid | fixed | model_based | hybrid: {t: -2.375220684, p: 0.01922259639}
    hybrid | random | td_lambda | model_based: {t: 1.517115461, p: 0.1320302065}
    hybrid | random | td_lambda | hybrid: {t: 24.13848134, p: 2.067660997e-46}
    hybrid | random | model_based | hybrid: {t: 5.212343153, p: 8.499660902e-07}
  stats/phase_pairs.csv:
    hybrid | omega | fixed | random: {t: -10.70420748, p: 6.928719357e-19}
    hybrid | theta | fixed | random: {t: 8.781445675, p: 1.993759208e-14}
  stats/correlations.csv:
    fixed | omega | theta: {r: -0.4935350969, p: 2.414034166e-08}
    random | omega | theta: {r: -0.707052624, p: 1.476464516e-18}
    fixed | omega | excessive_distance: {r: -0.4351626033, p: 1.308762642e-06}
    random | omega | excessive_distance: {r: 0.3557170545, p: 0.0001027554543}
  stats/excessive_distance.csv:
    fixed: {mean: 2.559779077, sd: 2.528924071}
    random: {mean: 1.112850123, sd: 1.176139558}
  stats/findings.csv:
    'Fixed: TD family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 14.99557611}
    'Fixed: td_lambda vs td1': {verdict: reproduced, verdict_other: reproduced, value: -8.831280456}
    'Fixed: td_lambda vs td0': {verdict: not reproduced, verdict_other: not reproduced, value: -4.142305395}
    'Fixed: td0 vs td1': {verdict: not reproduced, verdict_other: not reproduced, value: 0.1738021497}
    'Fixed: hybrid family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 52.40513998}
    'Fixed: hybrid vs model_free': {verdict: reproduced, verdict_other: reproduced, value: -10.66425751}
    'Fixed: hybrid vs model_based': {verdict: not reproduced, verdict_other: reproduced, value: 2.375220684}
    'Fixed: model_free vs model_based': {verdict: not reproduced, verdict_other: not reproduced, value: 7.546026082}
    'Fixed: r(omega, theta)': {verdict: not reproduced, verdict_other: not reproduced, value: -0.4935350969}
    'Fixed: r(omega, excessive distance)': {verdict: reproduced, verdict_other: reproduced, value: -0.4351626033}
    'Random: TD family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 131.448872}
    'Random: td_lambda vs td1': {verdict: reproduced, verdict_other: reproduced, value: -21.75297085}
    'Random: td_lambda vs td0': {verdict: reproduced, verdict_other: reproduced, value: -9.810605714}
    'Random: td0 vs td1': {verdict: not reproduced, verdict_other: not reproduced, value: -5.195113159}
    'Random: hybrid family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 31.98367723}
    'Random: hybrid vs model_free': {verdict: reproduced, verdict_other: reproduced, value: -24.13848134}
    'Random: hybrid vs model_based': {verdict: reproduced, verdict_other: reproduced, value: -5.212343153}
    'Random: model_free vs model_based': {verdict: not reproduced, verdict_other: not reproduced, value: 1.517115461}
    'Random: r(omega, theta)': {verdict: reproduced, verdict_other: reproduced, value: -0.707052624}
    'Random: r(omega, excessive distance)': {verdict: not reproduced, verdict_other: not reproduced, value: 0.3557170545}
    Selected TD model: {verdict: reproduced, verdict_other: reproduced}
    'Between phases: omega': {verdict: reproduced, verdict_other: reproduced, value: -10.70420748}
    'Between phases: theta': {verdict: reproduced, verdict_other: reproduced, value: 8.781445675}
    'Between phases: r(omega, theta)': {verdict: reproduced, verdict_other: reproduced, value: 2.518435083}
  audit/correlation.csv:
    fixed: {p_calibrated: 0.6133466633, null_mean: -0.5316385268, verdict: this design cannot tell}
    random: {p_calibrated: 0.001999500125, null_mean: -0.4803599824, verdict: negative link}
  audit/hierarchical.csv:
    fixed: {alpha: 0.4724342643, theta: 9.582488736, lambda: 0.5223286571, omega: 0.3771826916, rows: 114.0}
    random: {alpha: 0.4638944133, theta: 6.693452207, lambda: 0.5544703744, omega: 0.700824961, rows: 114.0}
  audit/intervals.csv:
    fixed | omega: {low: 0.1506256646, high: 0.8110290591, rows: 114.0}
    fixed | theta: {low: 4.267481342, high: 14.78657706, rows: 114.0}
    fixed | alpha: {low: 0.09109532905, high: 0.9984467529, rows: 114.0}
    fixed | lambda: {low: 0.1550203615, high: 0.9253500347, rows: 114.0}
    random | omega: {low: 0.4078594947, high: 0.8202758869, rows: 114.0}
    random | theta: {low: 5.579853011, high: 11.38757805, rows: 114.0}
    random | alpha: {low: 0.2089717424, high: 0.8160731763, rows: 114.0}
    random | lambda: {low: 0.2246260713, high: 0.8443155336, rows: 114.0}
  audit/recovery.csv:
    fixed | td0 | alpha: {r: 0.3891188612}
    fixed | td0 | theta: {r: 0.6613965035}
    fixed | td1 | alpha: {r: 0.6630760563}
    fixed | td1 | theta: {r: 0.2419615409}
    fixed | td_lambda | alpha: {r: 0.2960948445}
    fixed | td_lambda | lambda: {r: 0.8348739454}
    fixed | td_lambda | theta: {r: 0.4641757012}
    fixed | model_based | theta: {r: 0.947029545}
    fixed | hybrid | alpha: {r: 0.2253280831}
    fixed | hybrid | lambda: {r: 0.4371937517}
    fixed | hybrid | theta: {r: 0.2899610098}
    fixed | hybrid | omega: {r: 0.5371634437}
    random | td0 | alpha: {r: 0.8546978503}
    random | td0 | theta: {r: 0.952995801}
    random | td1 | alpha: {r: 0.3305660838}
    random | td1 | theta: {r: 0.7780474041}
    random | td_lambda | alpha: {r: 0.7715523876}
    random | td_lambda | lambda: {r: 0.7947920963}
    random | td_lambda | theta: {r: 0.7857912313}
    random | model_based | theta: {r: 0.9783896165}
    random | hybrid | alpha: {r: 0.4523146676}
    random | hybrid | lambda: {r: 0.4925006385}
    random | hybrid | theta: {r: 0.6851968151}
    random | hybrid | omega: {r: 0.6697809177}
  audit/held_out.csv:
    fixed | td0: {nll_per_choice: 1.176069565}
    fixed | td1: {nll_per_choice: 1.131994382}
    fixed | td_lambda: {nll_per_choice: 1.120707893}
    fixed | model_based: {nll_per_choice: 1.057398841}
    fixed | hybrid: {nll_per_choice: 1.0411771}
    random | td0: {nll_per_choice: 0.9378393883}
    random | td1: {nll_per_choice: 0.9517951957}
    random | td_lambda: {nll_per_choice: 0.9054381925}
    random | model_based: {nll_per_choice: 0.9349507625}
    random | hybrid: {nll_per_choice: 0.8716639905}
  audit/survival.csv:
    'Fixed: TD family ANOVA': {n_variants: 12.0, n_same: 12.0}
    'Fixed: td_lambda vs td1': {n_variants: 12.0, n_same: 11.0}
    'Fixed: td_lambda vs td0': {n_variants: 12.0, n_same: 12.0}
    'Fixed: td0 vs td1': {n_variants: 12.0, n_same: 12.0}
    'Fixed: hybrid family ANOVA': {n_variants: 12.0, n_same: 12.0}
    'Fixed: hybrid vs model_free': {n_variants: 12.0, n_same: 12.0}
    'Fixed: hybrid vs model_based': {n_variants: 12.0, n_same: 11.0}
    'Fixed: model_free vs model_based': {n_variants: 12.0, n_same: 12.0}
    'Fixed: r(omega, theta)': {n_variants: 12.0, n_same: 12.0}
    'Fixed: r(omega, excessive distance)': {n_variants: 12.0, n_same: 11.0}
    'Random: TD family ANOVA': {n_variants: 12.0, n_same: 12.0}
    'Random: td_lambda vs td1': {n_variants: 12.0, n_same: 12.0}
    'Random: td_lambda vs td0': {n_variants: 12.0, n_same: 12.0}
    'Random: td0 vs td1': {n_variants: 12.0, n_same: 11.0}
    'Random: hybrid family ANOVA': {n_variants: 12.0, n_same: 12.0}
    'Random: hybrid vs model_free': {n_variants: 12.0, n_same: 12.0}
    'Random: hybrid vs model_based': {n_variants: 12.0, n_same: 12.0}
    'Random: model_free vs model_based': {n_variants: 12.0, n_same: 10.0}
    'Random: r(omega, theta)': {n_variants: 12.0, n_same: 11.0}
    'Random: r(omega, excessive distance)': {n_variants: 12.0, n_same: 12.0}
    Selected TD model: {n_variants: 12.0, n_same: 12.0}
    'Between phases: omega': {n_variants: 12.0, n_same: 12.0}
    'Between phases: theta': {n_variants: 12.0, n_same: 12.0}
    'Between phases: r(omega, theta)': {n_variants: 12.0, n_same: 7.0}
  audit/strategy_tests.csv:
    fixed | trend: {change: 0.008314426917, verdict: no trend}
    fixed | repeated_start: {verdict: no test}
    random | trend: {change: 0.01904056803, verdict: no trend}
    random | repeated_start: {change: -0.01017452067, verdict: no difference}
  relearning/fits.csv:
    constant: {nll: 38.08171986, bic: 86.31378735, alpha: 0.5087934127, beta: 5.176636395, n: 160.0, rows: 24.0}
    switched: {nll: 36.1269591, bic: 87.47943966, alpha: 0.3362786559, beta: 6.412638804, n: 160.0, rows: 24.0}
    pearce_hall: {nll: 36.65410352, bic: 88.53372849, alpha: 0.6187635009, beta: 5.084990342, n: 160.0, rows: 24.0}
  relearning/comparison.csv:
    constant: {frequency: 0.6642842526, protected_exceedance: 0.7991144651}
    switched: {frequency: 0.1948321875, protected_exceedance: 0.1012391138}
    pearce_hall: {frequency: 0.1408835598, protected_exceedance: 0.09964642108}
  relearning/paired_tests.csv:
    constant | switched: {t: -0.7484480194, p: 0.4617755808}
    constant | pearce_hall: {t: -2.351660708, p: 0.027625887}
    switched | pearce_hall: {t: -0.5276134357, p: 0.602820912}
  relearning/parameter_recovery.csv:
    constant | alpha: {spearman: 0.932173913}
    constant | beta: {spearman: 0.852173913}
    switched | alpha: {spearman: 0.3983474763}
    switched | alpha_reset: {spearman: 0.4518529242}
    switched | beta: {spearman: 0.6618752091}
    pearce_hall | alpha: {spearman: 0.8467058256}
    pearce_hall | eta: {spearman: 0.6034782609}
    pearce_hall | beta: {spearman: 0.4656224566}
  relearning/groups.csv:
    reversal | intact: {mean: 47.66, rows: 2.0}
    reversal | no_sign_change: {mean: 14.2675, rows: 2.0}
    reversal | constant_low: {mean: 31.995, rows: 2.0}
    reversal | constant_high: {mean: 8.7575, rows: 2.0}
    reversal | constant_tuned: {mean: 7.6, rows: 2.0}
    reversal | hippocampus_ofc: {mean: 25.0}
    reversal | hippocampus_acc: {mean: 25.5}
    reversal | acc_bla: {mean: 5.77}
    reversal | bla_ofc: {mean: 37.185}
    reversal | acc_dlpfc: {mean: 17.24}
    reversal | dopamine: {mean: 99.355}
    reversal | acc: {mean: 25.68}
    reversal | hippocampus_bla: {mean: 2.69}
    reversal | noradrenaline: {mean: 26.615}
    delays | intact: {mean: 57.005, rows: 2.0}
    delays | no_sign_change: {mean: 42.615, rows: 2.0}
    delays | constant_low: {mean: 45.04, rows: 2.0}
    delays | constant_high: {mean: 21.865, rows: 2.0}
    delays | constant_tuned: {mean: 15.9025, rows: 2.0}
    delays | hippocampus_ofc: {mean: 40.795}
    delays | hippocampus_acc: {mean: 41.87}
    delays | acc_bla: {mean: 35.66}
    delays | bla_ofc: {mean: 70.825}
    delays | acc_dlpfc: {mean: 34.825}
    delays | dopamine: {mean: 98.59}
    delays | acc: {mean: 40.395}
    delays | hippocampus_bla: {mean: 44.54}
    delays | noradrenaline: {mean: 40.875}
    avoidance | intact: {mean: 58.85, rows: 2.0}
    avoidance | no_sign_change: {mean: 37.645, rows: 2.0}
    avoidance | constant_low: {mean: 100.0, rows: 2.0}
    avoidance | constant_high: {mean: 32.735, rows: 2.0}
    avoidance | constant_tuned: {mean: 14.915, rows: 2.0}
    avoidance | hippocampus_ofc: {mean: 100.0}
    avoidance | hippocampus_acc: {mean: 100.0}
    avoidance | acc_bla: {mean: 99.505}
    avoidance | bla_ofc: {mean: 100.0}
    avoidance | acc_dlpfc: {mean: 100.0}
    avoidance | dopamine: {mean: 99.63}
    avoidance | acc: {mean: 100.0}
    avoidance | hippocampus_bla: {mean: 63.695}
    avoidance | noradrenaline: {mean: 100.0}
  relearning/verdicts.csv:
    Relearning takes far fewer trials than with a constant α: {verdict: holds in part, held: 3.0}
    Without dopamine nothing is learned: {verdict: holds, held: 3.0}
    BLA changes before OFC: {verdict: holds, held: 3.0}
    Without ACC the error is still computed, but the value updates poorly: {verdict: holds, held: 6.0}
    Cutting hippocampus from BLA impairs learning: {verdict: holds, held: 3.0}
  observer/fits.csv:
    no_prior: {nll: 1148.192644, bic: 2308.368217, sigma: 3.999522655, lapse: 0.0231251174, n: 400.0, rows: 15.0}
    true_prior: {nll: 1163.052448, bic: 2338.087825, sigma: 4.190387408, lapse: 0.05442936805, n: 400.0, rows: 15.0}
    own_prior: {nll: 1105.881419, bic: 2235.728697, sigma: 4.27377018, lapse: 0.02198527871, n: 400.0, rows: 15.0}
    gain: {nll: 1100.243144, bic: 2224.452147, lapse: 0.02202563637, n: 400.0, rows: 15.0}
  observer/comparison.csv:
    no_prior: {frequency: 0.2063906513, protected_exceedance: 0.1995469057}
    true_prior: {frequency: 0.2105307318, protected_exceedance: 0.2004790008}
    own_prior: {frequency: 0.09451436417, protected_exceedance: 0.1870910531}
    gain: {frequency: 0.4885642527, protected_exceedance: 0.4128830404}
  observer/paired_tests.csv:
    no_prior | true_prior: {t: -0.6811409799, p: 0.5068931897}
    no_prior | own_prior: {t: 2.619001692, p: 0.02021524816}
    no_prior | gain: {t: 3.195446502, p: 0.0064789477}
    true_prior | own_prior: {t: 3.511272877, p: 0.003456895859}
    true_prior | gain: {t: 3.464156465, p: 0.003796273036}
    own_prior | gain: {t: 1.790704672, p: 0.09498040892}
  observer/parameter_recovery.csv:
    no_prior | sigma: {spearman: 0.9821428571}
    no_prior | lapse: {spearman: 0.7857142857}
    true_prior | sigma: {spearman: 0.9892857143}
    true_prior | lapse: {spearman: 0.8}
    own_prior | sigma: {spearman: 0.9678571429}
    own_prior | mu: {spearman: 0.9678571429}
    own_prior | sigma_s: {spearman: 0.9071428571}
    own_prior | lapse: {spearman: 0.8642857143}
    gain | gain: {spearman: 0.8}
    gain | offset: {spearman: 0.9678571429}
    gain | tau: {spearman: 0.9892857143}
    gain | lapse: {spearman: 0.8239502843}
