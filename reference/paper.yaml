# Written by `wayfit freeze`, and read by `wayfit verify`.
format: 2
run:
  version: 0.2.0
  commit: 24fd1679a90ded221034b3be6da6689d64abbfa1-dirty
  code_sha256: 0a9dcb1f1f42edebc8e236a9491435f90fdc21cd67ca77205c88a2d1152c4881
  config:
    name: paper
    seed: 1
    data:
      participant_from_file: null
      fill: {}
      only_rows: {}
      leave_out: []
      encoding: null
      steps: null
      trials: null
      doors: null
      two_way_doors: false
      grid:
        rows: 6
        cols: 6
        walls: []
        blocked: []
      arena: null
      goals: {apple: '4', banana: '24', watermelon: '33'}
      goals_known: null
      rooms: null
      participants: null
      columns: {}
      phases: []
      factors: []
      positions: null
      zones: []
      body_part: null
      least_likelihood: 0.6
      clean_tracks: true
      shortest_visit: 0.2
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
    extra_models: [hybrid_forward, hybrid_discount, navigator, explorer, random]
    statistics:
      groups: []
      covariates: []
      fixed_phase: null
      random_phase: null
      population_models: [hybrid, navigator]
      smallest_effects: {}
    audit: {effort: 1.0, link_for_power: 0.4}
    planning:
      participants: [30, 60, 120]
      trial_multiples: [0.5, 1.0, 2.0]
      studies: 50
      group_difference: null
    shards: null
    relearning:
      participant_from_file: null
      fill: {}
      only_rows: {}
      leave_out: []
      encoding: null
      data: null
      columns: {}
      missed: []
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
      participant_from_file: null
      fill: {}
      only_rows: {}
      leave_out: []
      encoding: null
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
  packages: {python: 3.15.1, beautifulsoup4: 4.15.0, jinja2: 3.1.6, llvmlite: 0.50.0, markupsafe: 3.0.4, matplotlib: 3.11.2, numba: 0.68.1, numpy: 2.5.5, pandas: 3.1.2, pillow: 13.1.0, pingouin: 0.7.0, pyarrow: 27.0.0, pydantic: 2.14.4, pygments: 2.21.1, python-calamine: 0.12.0, pyyaml: 6.0.5, rich: 15.0.0, scikit-learn: 1.10.0, scipy: 1.18.1, snakemake: 9.27.2, snakemake-executor-plugin-slurm: 2.8.0, statsmodels: 0.15.0, threadpoolctl: 3.8.0, xlsxwriter: 3.3.8}
numbers:
  fits.csv:
    fixed | td0: {nll: 208.1458856, bic: 426.2231152, alpha: 0.8606167875, theta: 13.32182245, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | td1: {nll: 208.0184858, bic: 425.9683155, alpha: 0.2564194753, theta: 8.361171374, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | td_lambda: {nll: 202.618686, bic: 420.134388, alpha: 0.6284044656, theta: 11.76762132, lambda: 0.4709321549, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | model_based: {nll: 200.4001218, bic: 405.7659156, theta: 4.743840319, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | hybrid: {nll: 194.5426007, bic: 408.9478894, alpha: 0.7163753889, theta: 12.36083336, lambda: 0.4583769652, omega: 0.3570815038, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | hybrid_forward: {nll: 194.0308488, bic: 412.8900575, alpha: 0.7158252274, theta: 12.35462969, lambda: 0.452601236, omega: 0.3580176575, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | hybrid_discount: {nll: 193.9748997, bic: 412.7781593, alpha: 0.5736795304, theta: 70.86637366, lambda: 0.4272443993, omega: 0.3216199289, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | navigator: {nll: 190.9662178, bic: 441.5204994, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | explorer: {nll: 206.0957788, bic: 446.9512616, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    fixed | random: {nll: 214.0983289, bic: 428.1966579, n_choices: 172.1403509, n_trials: 9.0, rows: 114.0}
    random | td0: {nll: 679.4528072, bic: 1371.661486, alpha: 0.5927153728, theta: 3.383173584, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | td1: {nll: 688.6645282, bic: 1390.084928, alpha: 0.1171070154, theta: 7.824300422, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | td_lambda: {nll: 661.7949568, bic: 1342.723722, alpha: 0.418134349, theta: 4.214306655, lambda: 0.6225075184, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | model_based: {nll: 662.1602749, bic: 1330.698486, theta: 6.952485445, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | hybrid: {nll: 635.1459031, bic: 1295.80355, alpha: 0.5201133945, theta: 7.513864867, lambda: 0.5667709448, omega: 0.6663876099, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | hybrid_forward: {nll: 634.5568304, bic: 1301.003341, alpha: 0.5175540647, theta: 7.524768929, lambda: 0.5666435078, omega: 0.6648252263, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | hybrid_discount: {nll: 634.6913169, bic: 1301.272314, alpha: 0.5282869182, theta: 15.19770518, lambda: 0.5758120489, omega: 0.6688553326, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | navigator: {nll: 633.4961138, bic: 1343.52746, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | explorer: {nll: 746.2884324, bic: 1537.222417, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
    random | random: {nll: 802.9966947, bic: 1605.993389, n_choices: 638.1754386, n_trials: 72.0, rows: 114.0}
  stats/selection.csv:
    td0: {selected: 'False'}
    td1: {selected: 'False'}
    td_lambda: {selected: 'True'}
  stats/anova.csv:
    td | fixed: {F: 14.99557612, df1: 2.0, df2: 226.0, p: 7.670676915e-07}
    td | random: {F: 131.448872, df1: 2.0, df2: 226.0, p: 1.357112574e-38}
    hybrid | fixed: {F: 52.40513997, df1: 2.0, df2: 226.0, p: 2.003673635e-19}
    hybrid | random: {F: 31.98367721, df1: 2.0, df2: 226.0, p: 5.872251177e-13}
  stats/model_pairs.csv:
    td | fixed | td0 | td1: {t: 0.1738021497, p: 0.86233193}
    td | fixed | td0 | td_lambda: {t: 4.142305397, p: 6.661192385e-05}
    td | fixed | td1 | td_lambda: {t: 8.831280461, p: 1.531962636e-14}
    td | random | td0 | td1: {t: -5.195113159, p: 9.159752379e-07}
    td | random | td0 | td_lambda: {t: 9.810605714, p: 8.323700056e-17}
    td | random | td1 | td_lambda: {t: 21.75297085, p: 3.347597841e-42}
    hybrid | fixed | td_lambda | model_based: {t: 7.546026082, p: 1.234637197e-11}
    hybrid | fixed | td_lambda | hybrid: {t: 10.66425751, p: 8.583205258e-19}
    hybrid | fixed | model_based | hybrid: {t: -2.375220684, p: 0.01922259639}
    hybrid | random | td_lambda | model_based: {t: 1.517115461, p: 0.1320302065}
    hybrid | random | td_lambda | hybrid: {t: 24.13848131, p: 2.067661245e-46}
    hybrid | random | model_based | hybrid: {t: 5.21234315, p: 8.499660998e-07}
  stats/phase_pairs.csv:
    hybrid | omega | fixed | random: {t: -10.70421478, p: 6.928448439e-19}
    hybrid | theta | fixed | random: {t: 8.781440931, p: 1.993809193e-14}
  stats/correlations.csv:
    fixed | omega | theta: {r: -0.4935337514, p: 2.41427768e-08}
    random | omega | theta: {r: -0.7070528781, p: 1.476404591e-18}
    fixed | omega | excessive_distance: {r: -0.435162448, p: 1.308775298e-06}
    random | omega | excessive_distance: {r: 0.3557186011, p: 0.0001027478081}
  stats/excessive_distance.csv:
    fixed: {mean: 2.559779077, sd: 2.528924071}
    random: {mean: 1.112850123, sd: 1.176139558}
  stats/findings.csv:
    'Fixed: TD family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 14.99557612}
    'Fixed: td_lambda vs td1': {verdict: reproduced, verdict_other: reproduced, value: -8.831280461}
    'Fixed: td_lambda vs td0': {verdict: not reproduced, verdict_other: not reproduced, value: -4.142305397}
    'Fixed: td0 vs td1': {verdict: not reproduced, verdict_other: not reproduced, value: 0.1738021497}
    'Fixed: hybrid family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 52.40513997}
    'Fixed: hybrid vs model_free': {verdict: reproduced, verdict_other: reproduced, value: -10.66425751}
    'Fixed: hybrid vs model_based': {verdict: not reproduced, verdict_other: reproduced, value: 2.375220684}
    'Fixed: model_free vs model_based': {verdict: not reproduced, verdict_other: not reproduced, value: 7.546026082}
    'Fixed: r(omega, theta)': {verdict: not reproduced, verdict_other: not reproduced, value: -0.4935337514}
    'Fixed: r(omega, excessive distance)': {verdict: reproduced, verdict_other: reproduced, value: -0.435162448}
    'Random: TD family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 131.448872}
    'Random: td_lambda vs td1': {verdict: reproduced, verdict_other: reproduced, value: -21.75297085}
    'Random: td_lambda vs td0': {verdict: reproduced, verdict_other: reproduced, value: -9.810605714}
    'Random: td0 vs td1': {verdict: not reproduced, verdict_other: not reproduced, value: -5.195113159}
    'Random: hybrid family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 31.98367721}
    'Random: hybrid vs model_free': {verdict: reproduced, verdict_other: reproduced, value: -24.13848131}
    'Random: hybrid vs model_based': {verdict: reproduced, verdict_other: reproduced, value: -5.21234315}
    'Random: model_free vs model_based': {verdict: not reproduced, verdict_other: not reproduced, value: 1.517115461}
    'Random: r(omega, theta)': {verdict: reproduced, verdict_other: reproduced, value: -0.7070528781}
    'Random: r(omega, excessive distance)': {verdict: not reproduced, verdict_other: not reproduced, value: 0.3557186011}
    Selected TD model: {verdict: reproduced, verdict_other: reproduced}
    'Between phases: omega': {verdict: reproduced, verdict_other: reproduced, value: -10.70421478}
    'Between phases: theta': {verdict: reproduced, verdict_other: reproduced, value: 8.781440931}
    'Between phases: r(omega, theta)': {verdict: reproduced, verdict_other: reproduced, value: 2.518451964}
  population/means.csv:
    'hybrid | alpha | fixed |  | ': {estimate: 0.4896240373}
    'hybrid | alpha | random |  | ': {estimate: 0.4766336459}
    'hybrid | lambda | fixed |  | ': {estimate: 0.5109620567}
    'hybrid | lambda | random |  | ': {estimate: 0.5249717659}
    'hybrid | theta | fixed |  | ': {estimate: 9.410335354}
    'hybrid | theta | random |  | ': {estimate: 6.670038524}
    'hybrid | omega | fixed |  | ': {estimate: 0.368665023}
    'hybrid | omega | random |  | ': {estimate: 0.7041788303}
    'hybrid | map_weight | fixed |  | ': {estimate: 3.723556461}
    'hybrid | map_weight | random |  | ': {estimate: 4.496847256}
    'hybrid | learned_weight | fixed |  | ': {estimate: 5.686778894}
    'hybrid | learned_weight | random |  | ': {estimate: 2.173191268}
    'navigator | goal_pull | fixed |  | ': {estimate: 0.4115311627}
    'navigator | goal_pull | random |  | ': {estimate: 0.5075612299}
    'navigator | map | fixed |  | ': {estimate: 0.3046633679}
    'navigator | map | random |  | ': {estimate: 0.4355140519}
    'navigator | map_near | fixed |  | ': {estimate: 0.2389453966}
    'navigator | map_near | random |  | ': {estimate: 0.4009779105}
    'navigator | map_on_course | fixed |  | ': {estimate: -0.02765659845}
    'navigator | map_on_course | random |  | ': {estimate: -0.006433707706}
    'navigator | beeline | fixed |  | ': {estimate: 0.0851288713}
    'navigator | beeline | random |  | ': {estimate: -0.02096572702}
    'navigator | model_free | fixed |  | ': {estimate: 6.058131719}
    'navigator | model_free | random |  | ': {estimate: 1.977502917}
    'navigator | habit | fixed |  | ': {estimate: 0.1077022623}
    'navigator | habit | random |  | ': {estimate: 0.02606126932}
    'navigator | turn_back | fixed |  | ': {estimate: 0.0339781254}
    'navigator | turn_back | random |  | ': {estimate: 0.04728795174}
    'navigator | heading | fixed |  | ': {estimate: -0.01200097853}
    'navigator | heading | random |  | ': {estimate: -0.04978126291}
    'navigator | novelty | fixed |  | ': {estimate: 0.05058723396}
    'navigator | novelty | random |  | ': {estimate: -0.0009303767119}
    'navigator | recency | fixed |  | ': {estimate: -0.01736321841}
    'navigator | recency | random |  | ': {estimate: 0.06746310444}
    'navigator | edge | fixed |  | ': {estimate: 0.01274795061}
    'navigator | edge | random |  | ': {estimate: 0.0233291204}
    'navigator | openness | fixed |  | ': {estimate: 0.007204261048}
    'navigator | openness | random |  | ': {estimate: 0.0213136031}
  population/comparison.csv:
    td | fixed | td0: {log_evidence: -23822.51347, n: 114.0}
    td | fixed | td1: {log_evidence: -23880.32866, n: 114.0}
    td | fixed | td_lambda: {log_evidence: -23362.11575, n: 114.0}
    hybrid | fixed | td_lambda: {log_evidence: -23362.11575, n: 114.0}
    hybrid | fixed | model_based: {log_evidence: -23028.18813, n: 114.0}
    hybrid | fixed | hybrid: {log_evidence: -22590.42949, n: 114.0}
    all | fixed | td0: {log_evidence: -23822.51347, n: 114.0}
    all | fixed | td1: {log_evidence: -23880.32866, n: 114.0}
    all | fixed | td_lambda: {log_evidence: -23362.11575, n: 114.0}
    all | fixed | model_based: {log_evidence: -23028.18813, n: 114.0}
    all | fixed | hybrid: {log_evidence: -22590.42949, n: 114.0}
    all | fixed | hybrid_forward: {log_evidence: -22616.69842, n: 114.0}
    all | fixed | hybrid_discount: {log_evidence: -22601.16818, n: 114.0}
    all | fixed | navigator: {log_evidence: -22801.60465, n: 114.0}
    all | fixed | explorer: {log_evidence: -24108.1216, n: 114.0}
    all | fixed | random: {log_evidence: -24407.2095, n: 114.0}
    td | random | td0: {log_evidence: -77815.45977, n: 114.0}
    td | random | td1: {log_evidence: -78892.954, n: 114.0}
    td | random | td_lambda: {log_evidence: -75933.73416, n: 114.0}
    hybrid | random | td_lambda: {log_evidence: -75933.73416, n: 114.0}
    hybrid | random | model_based: {log_evidence: -75735.03327, n: 114.0}
    hybrid | random | hybrid: {log_evidence: -73056.48428, n: 114.0}
    all | random | td0: {log_evidence: -77815.45977, n: 114.0}
    all | random | td1: {log_evidence: -78892.954, n: 114.0}
    all | random | td_lambda: {log_evidence: -75933.73416, n: 114.0}
    all | random | model_based: {log_evidence: -75735.03327, n: 114.0}
    all | random | hybrid: {log_evidence: -73056.48428, n: 114.0}
    all | random | hybrid_forward: {log_evidence: -73083.13523, n: 114.0}
    all | random | hybrid_discount: {log_evidence: -73088.18837, n: 114.0}
    all | random | navigator: {log_evidence: -73450.67827, n: 114.0}
    all | random | explorer: {log_evidence: -85795.60765, n: 114.0}
    all | random | random: {log_evidence: -91541.62319, n: 114.0}
    td |  | td0: {log_evidence: -101637.9732, n: 114.0}
    td |  | td1: {log_evidence: -102773.2827, n: 114.0}
    td |  | td_lambda: {log_evidence: -99295.84991, n: 114.0}
    hybrid |  | td_lambda: {log_evidence: -99295.84991, n: 114.0}
    hybrid |  | model_based: {log_evidence: -98763.2214, n: 114.0}
    hybrid |  | hybrid: {log_evidence: -95646.91376, n: 114.0}
    all |  | td0: {log_evidence: -101637.9732, n: 114.0}
    all |  | td1: {log_evidence: -102773.2827, n: 114.0}
    all |  | td_lambda: {log_evidence: -99295.84991, n: 114.0}
    all |  | model_based: {log_evidence: -98763.2214, n: 114.0}
    all |  | hybrid: {log_evidence: -95646.91376, n: 114.0}
    all |  | hybrid_forward: {log_evidence: -95699.83366, n: 114.0}
    all |  | hybrid_discount: {log_evidence: -95689.35655, n: 114.0}
    all |  | navigator: {log_evidence: -96252.28291, n: 114.0}
    all |  | explorer: {log_evidence: -109903.7293, n: 114.0}
    all |  | random: {log_evidence: -115948.8327, n: 114.0}
  audit/correlation.csv:
    fixed: {r: -0.4935337514, estimate: 0.6138057801}
    random: {r: -0.7070528781, estimate: -0.5629831488}
  audit/hierarchical.csv:
    fixed: {alpha: 0.4902168605, theta: 9.421633027, lambda: 0.5117018149, omega: 0.3683763427, rows: 114.0}
    random: {alpha: 0.477368087, theta: 6.668085655, lambda: 0.5249072695, omega: 0.7047515186, rows: 114.0}
  audit/strategy_evidence.csv:
    fixed |  |  | map: {gain: 0.05668447184}
    fixed |  |  | beeline: {gain: 0.05668447184}
    fixed |  |  | model_free: {gain: 0.05619981571}
    fixed |  |  | habit: {gain: -0.0002721205555}
    fixed |  |  | turn_back: {gain: -0.001226685974}
    fixed |  |  | heading: {gain: -0.0004045434116}
    fixed |  |  | novelty: {gain: -0.001732002629}
    fixed |  |  | edge: {gain: -1.530043129e-05}
    fixed |  |  | openness: {gain: -0.0001247175287}
    fixed |  |  | sight: {gain: -0.0004179461255}
    random |  |  | map: {gain: 0.02621026352}
    random |  |  | beeline: {gain: 0.02621026352}
    random |  |  | model_free: {gain: 0.01699143812}
    random |  |  | habit: {gain: -0.0002150755476}
    random |  |  | turn_back: {gain: -9.544786134e-06}
    random |  |  | heading: {gain: -8.321150586e-05}
    random |  |  | novelty: {gain: -0.0001470812955}
    random |  |  | edge: {gain: -0.0001105940427}
    random |  |  | openness: {gain: -8.526495159e-05}
    random |  |  | sight: {gain: -3.142702711e-05}
  audit/held_out.csv:
    fixed | td0: {nll_per_choice: 1.176069565}
    fixed | td1: {nll_per_choice: 1.131994382}
    fixed | td_lambda: {nll_per_choice: 1.120708021}
    fixed | model_based: {nll_per_choice: 1.057398841}
    fixed | hybrid: {nll_per_choice: 1.041174752}
    random | td0: {nll_per_choice: 0.9378393883}
    random | td1: {nll_per_choice: 0.9517951957}
    random | td_lambda: {nll_per_choice: 0.9054381923}
    random | model_based: {nll_per_choice: 0.9349507625}
    random | hybrid: {nll_per_choice: 0.8716636907}
  audit/recovery.csv:
    fixed | td0 | alpha: {r: 0.2219250226}
    fixed | td0 | theta: {r: 0.7287874393}
    fixed | td1 | alpha: {r: 0.7839970167}
    fixed | td1 | theta: {r: -0.3155392638}
    fixed | td_lambda | alpha: {r: 0.3338727612}
    fixed | td_lambda | lambda: {r: 0.7080754853}
    fixed | td_lambda | theta: {r: 0.3243671835}
    fixed | model_based | theta: {r: 0.949445896}
    fixed | hybrid | alpha: {r: 0.1216736118}
    fixed | hybrid | lambda: {r: 0.4931961195}
    fixed | hybrid | theta: {r: 0.3839376882}
    fixed | hybrid | omega: {r: 0.5510745151}
    random | td0 | alpha: {r: 0.8504700194}
    random | td0 | theta: {r: 0.9673062299}
    random | td1 | alpha: {r: 0.4588494445}
    random | td1 | theta: {r: 0.8743288316}
    random | td_lambda | alpha: {r: 0.8284303931}
    random | td_lambda | lambda: {r: 0.7518382087}
    random | td_lambda | theta: {r: 0.9309747556}
    random | model_based | theta: {r: 0.9777658896}
    random | hybrid | alpha: {r: 0.5895140556}
    random | hybrid | lambda: {r: 0.6165068276}
    random | hybrid | theta: {r: 0.7694677889}
    random | hybrid | omega: {r: 0.7244132632}
  audit/intervals.csv:
    fixed | alpha: {low: 0.09109532905, high: 0.9984467529, rows: 114.0}
    fixed | lambda: {low: 0.1550203615, high: 0.9253500348, rows: 114.0}
    fixed | theta: {low: 4.267460504, high: 14.78657706, rows: 114.0}
    fixed | omega: {low: 0.1506256644, high: 0.8110244026, rows: 114.0}
    random | alpha: {low: 0.2089717419, high: 0.8160731763, rows: 114.0}
    random | lambda: {low: 0.2246260711, high: 0.8443157488, rows: 114.0}
    random | theta: {low: 5.579853079, high: 11.38757805, rows: 114.0}
    random | omega: {low: 0.4078595048, high: 0.8202758871, rows: 114.0}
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
    fixed | trend: {change: -0.0747869756, verdict: no trend}
    fixed | repeated_start: {verdict: no test}
    random | trend: {change: 0.03442844142, verdict: no trend}
    random | repeated_start: {change: -0.0002797208364, verdict: no difference}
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
    true_prior: {nll: 1163.052448, bic: 2338.087825, sigma: 4.190387408, lapse: 0.05442936806, n: 400.0, rows: 15.0}
    own_prior: {nll: 1105.881419, bic: 2235.728697, sigma: 4.273770194, lapse: 0.02198527818, n: 400.0, rows: 15.0}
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
