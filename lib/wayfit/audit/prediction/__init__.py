"""Models compared beyond mean BIC: frequencies, held-out trials, and their own walks."""
