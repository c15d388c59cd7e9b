"""The declaration of the recovery check."""

from wayfit.audit.check import Check
from wayfit.figures.entry import FigureEntry
from wayfit.verification.key_table import RESIMULATED, key_table
from wayfit.words.passage import ShownTable

CHECK = Check(
    name="recovery",
    question="Can the parameters and the models be recovered?",
    tables=("recovery", "recovery_agents", "tradeoffs", "confusion"),
    of_agents=("recovery", "recovery_agents", "tradeoffs", "confusion"),
    needs=("rivals", "population"),
    cost=0,
    figures=(
        FigureEntry(
            name="audit_recovery",
            topic="recovery",
            title="Parameter recovery",
            caption="The hybrid's fitted parameters against the true ones, for simulated agents that walked the "
            "participants' own trials. The dashed line is perfect recovery.",
            draw="wayfit.audit.recovery.figures:recovery_figure",
            inputs=["audit/recovery", "audit/recovery_agents"],
        ),
        FigureEntry(
            name="audit_confusion",
            topic="recovery",
            title="Model confusion",
            caption="For simulated agents of each model (rows), the share that each model fits best by BIC (columns).",
            draw="wayfit.audit.recovery.figures:confusion_figure",
            inputs=["audit/confusion"],
        ),
    ),
    shown=(
        ShownTable(
            "audit/recovery.csv",
            "Parameter recovery in simulated agents",
            "phase model parameter n_agents r bias rmse share_at_bound undefined",
        ),
    ),
    key_numbers=(
        key_table(
            "audit/recovery.csv",
            "phase model parameter",
            (RESIMULATED, "r"),
            with_rivals=False,
            redrawn_model="hybrid",
        ),
    ),
)
