# Every figure of the registry. Two jobs share each target's: draw_paper, draw_paper_2 and so on.

from wayfit.figures.registry import NUMBERS, SETS


def figures_for(target):
    """The PDF and PNG of each figure that a target has under this config."""
    entries = [entry for each in SETS if each.target == target for entry in each.entries_of(CONFIG)]
    return [f"{OUT}/{entry.stem}.{suffix}" for entry in entries for suffix in ("pdf", "png")]


def figure_outputs(entry, category):
    """The PDF, the PNG, and the caption that `snakemake --report` shows with the PNG."""
    caption = f"{WORK}/captions/{entry.name}.rst"
    labels = {"figure": NUMBERS[entry.name], "title": entry.title}
    png = report(f"{OUT}/{entry.stem}.png", os.path.abspath(caption), category=category, labels=labels)
    return [f"{OUT}/{entry.stem}.pdf", png, caption]


for figure_set in SETS:
    wanted = figure_set.entries_of(CONFIG)
    half = (len(wanted) + 1) // 2
    for suffix, entries in zip(["", "_2"], filter(None, [wanted[:half], wanted[half:]])):

        rule:
            name:
                f"draw_{figure_set.target}{suffix}"
            input:
                **{name: f"{OUT}/{name}.csv" for entry in entries for name in entry.tables},
                # The study's order of phases fixes their colours.
                study=STUDY if figure_set.section in ("data", "simulation") else [],
            output:
                **{entry.name: figure_outputs(entry, figure_set.title) for entry in entries},
            params:
                drawing_code=hash_of_modules(*(entry.module for entry in entries)),
            script:
                "../../scripts/draw_figures.py"
