"""The figures of `snakemake observer`, for the rules and the report. It imports nothing heavy."""

from wayfit.figures.catalogue import Entry

FIGURES = (
    Entry(
        1,
        "figures/observer_steps",
        "The ideal listener",
        "Theory, for four priors. Above: prior, likelihood and posterior for one measurement, each scaled to a "
        "peak of 1, over the action that each cost gives. Below: the bias and spread of responses across trials.",
        "draw_ideal_listener",
        "observer/ideal_inference.csv",
    ),
    Entry(
        2,
        "figures/observer_responses",
        "Response against stimulus",
        "Each listener's trials, with the model of lowest BIC and its standard deviation outside lapses. "
        "The dashed line is a perfect answer.",
        "draw_observer",
        "observer/fits.csv",
    ),
    Entry(
        3,
        "figures/observer_errors",
        "Bias and spread",
        "Observed errors at each place, against each model's prediction with its lapses, averaged over listeners.",
        "draw_observer",
        "observer/errors.csv",
    ),
    Entry(
        4,
        "figures/observer_comparison",
        "The four observers",
        "a: each listener's BIC, with means and 95% intervals. b: who is fitted best by which model, with ties "
        "shared. c: the same for listeners simulated from each model.",
        "draw_observer",
        "observer/comparison.csv",
    ),
    Entry(
        5,
        "figures/observer_recovery",
        "Recovery of the observers' parameters",
        "Listeners simulated from each model and then fitted, with Spearman's ρ.",
        "draw_observer",
        "observer/parameter_recovery.csv",
    ),
)
