// wayfit's population of hybrid walkers, for Stan. The priors arrive as `loadings`, so they are the same.
functions {
  // Rows of length 1 whose products are the correlations.
  matrix correlation_root(vector flat, int n) {
    matrix[n, n] upper_half = to_matrix(flat, n, n, 0);
    matrix[n, n] root = matrix_exp((upper_half + upper_half') / 2);
    return diag_pre_multiply(inv_sqrt(rows_dot_self(root)), root);
  }
}
data {
  int people, phases, coordinates, entries, moves, options, most_cells;
  real usual_sd;
  matrix[entries, coordinates] loadings;
  array[people, phases] int first_move, last_move;
  array[moves] int first_option, last_option, choice, cell, previous_cell, rewarded;
  array[options] int option_cell;
  vector[options] map_value;
}
parameters {
  vector[coordinates] point;
  array[4] matrix[phases, people] deviation;
}
model {
  vector[entries] flat = loadings * point;
  array[4] matrix[phases, people] across;
  point ~ std_normal();
  for (k in 1 : 4) {
    to_vector(deviation[k]) ~ std_normal();
    across[k] = correlation_root(segment(flat, 24 * phases + (k - 1) * phases * phases + 1, phases * phases), phases)
                * deviation[k];
  }
  array[phases] matrix[4, 4] mixing;
  for (phase in 1 : phases) {
    mixing[phase] = diag_pre_multiply(usual_sd * exp(segment(flat, 4 * (phases + phase) - 3, 4)),
                                      correlation_root(segment(flat, 8 * phases + 16 * phase - 15, 16), 4));
  }
  for (person in 1 : people) {
    vector[most_cells] q = rep_vector(0, most_cells);
    vector[most_cells] eligibility = rep_vector(0, most_cells);
    array[most_cells] int live;
    int n_live = 0;
    for (phase in 1 : phases) {
      vector[4] own = [across[1, phase, person], across[2, phase, person],
                       across[3, phase, person], across[4, phase, person]]';
      vector[4] unit = Phi(segment(flat, 4 * phase - 3, 4) + mixing[phase] * own);
      real alpha = unit[1], lambda = unit[2], theta = 1 + 14 * unit[3];
      real learned = theta * (1 - unit[4]), planned = theta * unit[4];
      for (move in first_move[person, phase] : last_move[person, phase]) {
        int a = first_option[move], b = last_option[move];
        choice[move] ~ categorical_logit(learned * q[option_cell[a : b]] + planned * map_value[a : b]);
        if (previous_cell[move] == 0) {
          for (entry in 1 : n_live) eligibility[live[entry]] = 0;
          n_live = 0;
        }
        // The update for the move before, and then for this one if it entered the goal.
        for (entered in (previous_cell[move] == 0) : rewarded[move]) {
          int used = entered ? cell[move] : previous_cell[move];
          real change = alpha * (entered ? 1 - q[used] : q[cell[move]] - q[used]);
          if (eligibility[used] == 0) {
            n_live += 1;
            live[n_live] = used;
          }
          eligibility[used] += 1;
          for (entry in 1 : n_live) {
            q[live[entry]] = fma(change, eligibility[live[entry]], q[live[entry]]);
            eligibility[live[entry]] *= lambda;
          }
        }
      }
    }
  }
}
