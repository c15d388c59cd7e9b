# Written by `wayfit freeze`, and read by `wayfit verify`.
run:
  version: 0.1.0
  commit: be57be38dc7a0c0fae4235e1358bfcede39904fa
  code_sha256: 4efe2a79357557e394e204b5dd7d4e8450958d81d653f4cccb857e5b252f536c
  config:
    name: released
    seed: 1
    data:
      steps: logs/*.csv
      doors: null
      two_way_doors: false
      grid:
        rows: 4
        cols: 5
        walls:
        - [2, 3]
        - [14, 19]
        blocked: [12]
      goals: {key: '5', lamp: '16', clock: '20'}
      rooms: null
      participants: participants.csv
      columns: {}
      participant_from_file: null
      leave_out: [p12]
      phases: []
      positions: null
    simulation: null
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
      groups: [age_group]
      covariates: [age]
      fixed_phase: null
      random_phase: null
    audit: {effort: 0.02, link_for_power: 0.4}
    planning:
      participants: [30, 60, 120]
      trial_multiples: [0.5, 1.0, 2.0]
      studies: 50
      group_difference: null
    shards: null
    relearning: null
    observer: null
  inputs: {logs/p01.csv: 1fa1d85fa740168887602693e3a81262894a8c9398d51030e852fe95eb6d9ed6, logs/p02.csv: 570a63dd2b7a6f2b9da086c559ba8964d554933e7d3baad4c5bfbd18e98a818e, logs/p03.csv: 8f4552b5aea7b324e47ed7d8bea0fd242f6fa38abeec82b544a25276abca5332, logs/p04.csv: c1d81d83c922ae1c64d02cd6af84d5c8cb571e079ef9aa2680e544f5fa498d52, logs/p05.csv: b32e998f8f7d38eb29283b689713b921937abda4feaa15f6f9cfe56c27bddcff, logs/p06.csv: 844f850d9df96f5275e3ede2765db7265fe2fb23c72d071d8f364900c6b349c6, logs/p07.csv: 15bff76d43bb178825f1040023218fa9c2d4558c082afb3b5900f1ef7dc5c934, logs/p08.csv: 3821eae51196e09f5927d825b41c6cac879d10a2b2a3654145159e2f39167fbe, logs/p09.csv: 0f00331f52efbedca8bcd695ac82da8f8485cb87d422eb1893afcc984be60803, logs/p10.csv: 78243925308d8e5a001a538e2a3b24e6026a113cfc770c27a960e34ddf998860, logs/p11.csv: be6c2f4972c6628e202df81ea6958a37889cb7dc0f042194a54f3992adccbbf0, logs/p12.csv: a0d6316cccebdb35eb7a751fbabe02f42ccaf4297f535c772923ad6afb48e056, participants.csv: b3eee801728d4f68c0407693f19a21ed879c831df1e951fa70f88e0eefc9ddb6}
  seeds: {seed: 1}
  packages: {python: 3.11.7, beautifulsoup4: 4.15.0, jinja2: 3.1.6, llvmlite: 0.50.0, markupsafe: 3.0.4, matplotlib: 3.11.2, numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, pillow: 13.0.0, pingouin: 0.7.0, pyarrow: 27.0.0, pydantic: 2.14.4, pygments: 2.21.1, python-calamine: 0.12.0, pyyaml: 6.0.5, scipy: 1.17.1, snakemake: 9.27.2, snakemake-executor-plugin-slurm: 2.8.0, statsmodels: 0.15.0, xlsxwriter: 3.3.8}
numbers:
  fits.csv:
    fixed | td0: {nll: 50.08098561, bic: 108.0154097, alpha: 1.0, theta: 15.0, n_choices: 52.72727273, n_trials: 6.0, rows: 11.0}
    fixed | td1: {nll: 49.9384568, bic: 107.730352, alpha: 0.2371493037, theta: 10.36651933, n_choices: 52.72727273, n_trials: 6.0, rows: 11.0}
    fixed | td_lambda: {nll: 47.6158031, bic: 107.0117638, alpha: 0.8193867058, theta: 15.0, lambda: 0.4135425922, n_choices: 52.72727273, n_trials: 6.0, rows: 11.0}
    fixed | model_based: {nll: 39.45054249, bic: 82.82780419, theta: 8.036643765, n_choices: 52.72727273, n_trials: 6.0, rows: 11.0}
    fixed | hybrid: {nll: 38.72259273, bic: 93.15206232, alpha: 0.897443497, theta: 15.0, lambda: 0.3131988199, omega: 0.4746049464, n_choices: 52.72727273, n_trials: 6.0, rows: 11.0}
    fixed | hybrid_forward: {nll: 38.37565334, bic: 96.38490275, alpha: 0.8975075834, theta: 15.0, lambda: 0.3140836405, omega: 0.4719122072, n_choices: 52.72727273, n_trials: 6.0, rows: 11.0}
    fixed | hybrid_discount: {nll: 38.18465442, bic: 96.00290492, alpha: 0.8759506733, theta: 99.99999999, lambda: 0.2777857528, omega: 0.2494356597, n_choices: 52.72727273, n_trials: 6.0, rows: 11.0}
    fixed | random: {nll: 51.78003836, bic: 103.5600767, n_choices: 52.72727273, n_trials: 6.0, rows: 11.0}
    random | td0: {nll: 59.78609349, bic: 127.8896677, alpha: 0.6348274483, theta: 10.13441983, n_choices: 68.27272727, n_trials: 12.0, rows: 11.0}
    random | td1: {nll: 59.55725215, bic: 127.431985, alpha: 0.5192977437, theta: 4.603455363, n_choices: 68.27272727, n_trials: 12.0, rows: 11.0}
    random | td_lambda: {nll: 56.75351616, bic: 125.9832534, alpha: 0.5467543873, theta: 10.42765187, lambda: 0.5911490438, n_choices: 68.27272727, n_trials: 12.0, rows: 11.0}
    random | model_based: {nll: 48.5533102, bic: 101.2653607, theta: 8.333768023, n_choices: 68.27272727, n_trials: 12.0, rows: 11.0}
    random | hybrid: {nll: 47.70989722, bic: 112.0547558, alpha: 0.5852176326, theta: 12.9733365, lambda: 0.4013547066, omega: 0.6210812247, n_choices: 68.27272727, n_trials: 12.0, rows: 11.0}
    random | hybrid_forward: {nll: 47.10535589, bic: 115.0044135, alpha: 0.5806933407, theta: 13.00932086, lambda: 0.4020333132, omega: 0.6309276713, n_choices: 68.27272727, n_trials: 12.0, rows: 11.0}
    random | hybrid_discount: {nll: 47.10707557, bic: 115.0078529, alpha: 0.4722443675, theta: 83.81563073, lambda: 0.3702326823, omega: 0.4478886929, n_choices: 68.27272727, n_trials: 12.0, rows: 11.0}
    random | random: {nll: 69.38275598, bic: 138.765512, n_choices: 68.27272727, n_trials: 12.0, rows: 11.0}
  stats/selection.csv:
    td0: {selected: 'False'}
    td1: {selected: 'False'}
    td_lambda: {selected: 'True'}
  stats/anova.csv:
    td | fixed: {F: 0.4217354248, df1: 2.0, df2: 20.0, p: 0.6616061964}
    td | random: {F: 0.4579443297, df1: 2.0, df2: 20.0, p: 0.6390528023}
    hybrid | fixed: {F: 64.12423676, df1: 2.0, df2: 20.0, p: 1.997090079e-09}
    hybrid | random: {F: 129.9114282, df1: 2.0, df2: 20.0, p: 3.479109522e-12}
  stats/model_pairs.csv:
    td | fixed | td0 | td1: {t: 0.3085635696, p: 0.7639856999}
    td | fixed | td0 | td_lambda: {t: 0.6712234217, p: 0.5172820708}
    td | fixed | td1 | td_lambda: {t: 0.8490323212, p: 0.415725489}
    td | random | td0 | td1: {t: 0.1662106833, p: 0.8713036644}
    td | random | td0 | td_lambda: {t: 1.338303723, p: 0.2104303043}
    td | random | td1 | td_lambda: {t: 0.7897308125, p: 0.4480059539}
    hybrid | fixed | td_lambda | model_based: {t: 8.995673256, p: 4.155978081e-06}
    hybrid | fixed | td_lambda | hybrid: {t: 5.605517083, p: 0.0002259513236}
    hybrid | fixed | model_based | hybrid: {t: -15.60252384, p: 2.393320703e-08}
    hybrid | random | td_lambda | model_based: {t: 12.7543918, p: 1.643282407e-07}
    hybrid | random | td_lambda | hybrid: {t: 8.012582145, p: 1.161393866e-05}
    hybrid | random | model_based | hybrid: {t: -19.2287464, p: 3.151103339e-09}
  stats/phase_pairs.csv:
    hybrid | omega | fixed | random: {t: -1.00370974, p: 0.3391871359}
    hybrid | theta | fixed | random: {t: 1.116513965, p: 0.2903110143}
  stats/correlations.csv:
    fixed | omega | theta: {r: -0.5954410158, p: 0.05326268547}
    random | omega | theta: {r: -0.6522755574, p: 0.02961746487}
    fixed | omega | excessive_distance: {r: -0.8694178314, p: 0.0005077508821}
    random | omega | excessive_distance: {r: 0.01307605989, p: 0.9695622659}
  stats/excessive_distance.csv:
    fixed: {mean: 0.6284271284, sd: 0.4693532722}
    random: {mean: 0.6054834055, sd: 0.5923150137}
  stats/findings.csv:
    'Fixed: TD family ANOVA': {verdict: not reproduced, verdict_other: reproduced, value: 0.4217354248}
    'Fixed: td_lambda vs td1': {verdict: not reproduced, verdict_other: reproduced, value: -0.8490323212}
    'Fixed: td_lambda vs td0': {verdict: reproduced, verdict_other: reproduced, value: -0.6712234217}
    'Fixed: td0 vs td1': {verdict: not reproduced, verdict_other: not reproduced, value: 0.3085635696}
    'Fixed: hybrid family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 64.12423676}
    'Fixed: hybrid vs model_free': {verdict: reproduced, verdict_other: reproduced, value: -5.605517083}
    'Fixed: hybrid vs model_based': {verdict: not reproduced, verdict_other: not reproduced, value: 15.60252384}
    'Fixed: model_free vs model_based': {verdict: not reproduced, verdict_other: not reproduced, value: 8.995673256}
    'Fixed: r(omega, theta)': {verdict: not reproduced, verdict_other: not reproduced, value: -0.5954410158}
    'Fixed: r(omega, excessive distance)': {verdict: reproduced, verdict_other: reproduced, value: -0.8694178314}
    'Random: TD family ANOVA': {verdict: not reproduced, verdict_other: not reproduced, value: 0.4579443297}
    'Random: td_lambda vs td1': {verdict: not reproduced, verdict_other: not reproduced, value: -0.7897308125}
    'Random: td_lambda vs td0': {verdict: not reproduced, verdict_other: reproduced, value: -1.338303723}
    'Random: td0 vs td1': {verdict: reproduced, verdict_other: reproduced, value: 0.1662106833}
    'Random: hybrid family ANOVA': {verdict: reproduced, verdict_other: reproduced, value: 129.9114282}
    'Random: hybrid vs model_free': {verdict: reproduced, verdict_other: reproduced, value: -8.012582145}
    'Random: hybrid vs model_based': {verdict: not reproduced, verdict_other: not reproduced, value: 19.2287464}
    'Random: model_free vs model_based': {verdict: reproduced, verdict_other: reproduced, value: 12.7543918}
    'Random: r(omega, theta)': {verdict: reproduced, verdict_other: reproduced, value: -0.6522755574}
    'Random: r(omega, excessive distance)': {verdict: not reproduced, verdict_other: not reproduced, value: 0.01307605989}
    Selected TD model: {verdict: reproduced, verdict_other: reproduced}
    'Between phases: omega': {verdict: not reproduced, verdict_other: not reproduced, value: -1.00370974}
    'Between phases: theta': {verdict: not reproduced, verdict_other: not reproduced, value: 1.116513965}
    'Between phases: r(omega, theta)': {verdict: not reproduced, verdict_other: not reproduced, value: 0.1949180654}
  audit/correlation.csv:
    fixed: {p_calibrated: 0.9531022429, null_mean: -0.5601177375, verdict: this design cannot tell}
    random: {p_calibrated: 0.9617021277, null_mean: -0.6440150915, verdict: this design cannot tell}
  audit/hierarchical.csv:
    fixed: {alpha: 0.7610037633, theta: 9.628954439, lambda: 0.01867350971, omega: 0.7699630319, rows: 11.0}
    random: {alpha: 0.7573892535, theta: 7.883443737, lambda: 0.01878324909, omega: 0.9978744014, rows: 11.0}
  audit/intervals.csv:
    fixed | omega: {low: 0.2476404191, high: 0.9898142657, rows: 11.0}
    fixed | theta: {low: 4.85362424, high: 15.0, rows: 11.0}
    fixed | alpha: {low: 0.007914954834, high: 1.0, rows: 11.0}
    fixed | lambda: {low: 0.02014855812, high: 1.0, rows: 11.0}
    random | omega: {low: 0.2972927573, high: 0.9972873893, rows: 11.0}
    random | theta: {low: 5.379834, high: 14.37991272, rows: 11.0}
    random | alpha: {low: 0.02873366184, high: 1.0, rows: 11.0}
    random | lambda: {low: 0.04300666431, high: 1.0, rows: 11.0}
  audit/recovery.csv:
    fixed | td0 | alpha: {}
    fixed | td0 | theta: {}
    fixed | td1 | alpha: {}
    fixed | td1 | theta: {}
    fixed | td_lambda | alpha: {}
    fixed | td_lambda | lambda: {}
    fixed | td_lambda | theta: {}
    fixed | model_based | theta: {}
    fixed | hybrid | alpha: {r: -0.1336505395}
    fixed | hybrid | lambda: {r: 0.1680706755}
    fixed | hybrid | theta: {r: 0.5946086425}
    fixed | hybrid | omega: {r: 0.04054009099}
    random | td0 | alpha: {}
    random | td0 | theta: {}
    random | td1 | alpha: {}
    random | td1 | theta: {}
    random | td_lambda | alpha: {}
    random | td_lambda | lambda: {}
    random | td_lambda | theta: {}
    random | model_based | theta: {}
    random | hybrid | alpha: {r: -0.1598461644}
    random | hybrid | lambda: {r: -0.5737258195}
    random | hybrid | theta: {r: 0.4954931072}
    random | hybrid | omega: {r: -0.001092983323}
  audit/held_out.csv:
    fixed | td0: {nll_per_choice: 0.8956676371}
    fixed | td1: {nll_per_choice: 0.9125877322}
    fixed | td_lambda: {nll_per_choice: 0.8434127652}
    fixed | model_based: {nll_per_choice: 0.6092688235}
    fixed | hybrid: {nll_per_choice: 0.6055063782}
    random | td0: {nll_per_choice: 1.215991669}
    random | td1: {nll_per_choice: 0.7977040569}
    random | td_lambda: {nll_per_choice: 0.8262519747}
    random | model_based: {nll_per_choice: 0.606844268}
    random | hybrid: {nll_per_choice: 0.7805523975}
  audit/survival.csv:
    'Fixed: TD family ANOVA': {n_variants: 12.0, n_same: 11.0}
    'Fixed: td_lambda vs td1': {n_variants: 12.0, n_same: 11.0}
    'Fixed: td_lambda vs td0': {n_variants: 12.0, n_same: 12.0}
    'Fixed: td0 vs td1': {n_variants: 12.0, n_same: 12.0}
    'Fixed: hybrid family ANOVA': {n_variants: 12.0, n_same: 12.0}
    'Fixed: hybrid vs model_free': {n_variants: 12.0, n_same: 12.0}
    'Fixed: hybrid vs model_based': {n_variants: 12.0, n_same: 12.0}
    'Fixed: model_free vs model_based': {n_variants: 12.0, n_same: 12.0}
    'Fixed: r(omega, theta)': {n_variants: 12.0, n_same: 10.0}
    'Fixed: r(omega, excessive distance)': {n_variants: 12.0, n_same: 10.0}
    'Random: TD family ANOVA': {n_variants: 12.0, n_same: 12.0}
    'Random: td_lambda vs td1': {n_variants: 12.0, n_same: 12.0}
    'Random: td_lambda vs td0': {n_variants: 12.0, n_same: 11.0}
    'Random: td0 vs td1': {n_variants: 12.0, n_same: 12.0}
    'Random: hybrid family ANOVA': {n_variants: 12.0, n_same: 12.0}
    'Random: hybrid vs model_free': {n_variants: 12.0, n_same: 12.0}
    'Random: hybrid vs model_based': {n_variants: 12.0, n_same: 12.0}
    'Random: model_free vs model_based': {n_variants: 12.0, n_same: 12.0}
    'Random: r(omega, theta)': {n_variants: 12.0, n_same: 5.0}
    'Random: r(omega, excessive distance)': {n_variants: 12.0, n_same: 12.0}
    Selected TD model: {n_variants: 12.0, n_same: 10.0}
    'Between phases: omega': {n_variants: 12.0, n_same: 11.0}
    'Between phases: theta': {n_variants: 12.0, n_same: 11.0}
    'Between phases: r(omega, theta)': {n_variants: 12.0, n_same: 10.0}
  audit/strategy_tests.csv:
    fixed | trend: {change: 0.1532188428, verdict: this design cannot tell}
    fixed | repeated_start: {verdict: no test}
    random | trend: {change: -0.1008767054, verdict: this design cannot tell}
    random | repeated_start: {change: -0.01476297765, verdict: this design cannot tell}
  stats/group_anova.csv:
    age_group | omega | group: {F: 9.139561433, p: 0.01440513459}
    age_group | omega | phase: {F: 1.564703825, p: 0.2425172753}
    age_group | omega | group × phase: {F: 6.53158821, p: 0.03090452158}
    age_group | theta | group: {F: 0.1314092502, p: 0.7253419741}
    age_group | theta | phase: {F: 1.329193984, p: 0.278648888}
    age_group | theta | group × phase: {F: 1.662524645, p: 0.2294120388}
    age_group | excessive_distance | group: {F: 19.62267777, p: 0.001647754253}
    age_group | excessive_distance | phase: {F: 0.01867807446, p: 0.8943017809}
    age_group | excessive_distance | group × phase: {F: 0.007382183667, p: 0.933411386}
  stats/covariates.csv:
    age | omega | fixed: {r: -0.8511654653, p: 0.0008899564652}
    age | omega | random: {r: 0.01873185736, p: 0.9564061609}
    age | theta | fixed: {r: 0.4023747015, p: 0.2198768698}
    age | theta | random: {r: -0.2848454889, p: 0.3958862077}
    age | excessive_distance | fixed: {r: 0.8033396463, p: 0.002898358851}
    age | excessive_distance | random: {r: 0.5752134201, p: 0.06411390223}
