"""What the population model may conclude. Nothing heavy."""

HIGHER, LOWER, POSITIVE, NEGATIVE = "higher", "lower", "positive", "negative"
NO_DIFFERENCE, NO_LINK = "no difference", "no link"
CANNOT_TELL, WITHHELD = "cannot tell", "withheld"
NOT_A_TEST = "not a test"
FOUND = (HIGHER, LOWER, POSITIVE, NEGATIVE)
# Among models.
BEST, SIMPLEST, NO_BETTER, WORSE = "best", "simplest that fits", "no better", "worse"

# Each is for an estimate that is above 0, below 0, or too near 0 to matter.
OF_DIFFERENCE, OF_LINK = (HIGHER, LOWER, NO_DIFFERENCE), (POSITIVE, NEGATIVE, NO_LINK)

# The quantities that a study of navigation is about, in the order that they are reported.
FIRST = ("omega", "goal_pull", "map")
MAIN = (*FIRST, "map_weight", "theta", "model_free", "learned_weight")
FEWEST_PEOPLE = 5
TOO_FEW = f"fewer than {FEWEST_PEOPLE} participants"
NOT_CONVERGED = "the model did not converge"
NOTHING_FREE = "the model has no free parameter"
NOT_COMPARABLE = "too few participants can be compared"
REPLAYED = "replaying earlier phases makes learning look more stable than it is"
FIXED_LEARNING = "the learning rate is fixed in this model, so this weight can change with practice alone"
