"""One walk, 1 2 3 on a row of rooms 10 wide, as each tracker would save it."""

import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.read import read_study

X = np.arange(2.5, 27)
MAZE = {"grid": {"rows": 2, "cols": 3}, "goals": {"g": 3}}
ON_GRID = MAZE | {"positions": {"origin": [5, 5], "cell_size": 10}}
FILL = {"participant": "m1", "trial": 1, "goal": "g"}


def rows(row, lost):
    return "".join(row(at, *((lost, lost) if at == 4 else (x, 5.5))) + "\n" for at, x in enumerate(X))


ETHOVISION = (
    '"Number of header lines:";"7";\n"Trial name";"Trial     1";\n"User-defined Independent Variable";\n'
    '"Mouse";"m1";\n" ";\n"Trial time";"Recording time";"X center";"Y center";"In zone";"In zone";\n'
    '"s";"s";"cm";"cm";"";"";\n'
    + rows(lambda at, x, y: f"{7 + at / 25:.3f};{at / 25:.3f};{x};{y};0;1;", '"-"')
)
XT_KEYS = {"columns": {"participant": "Mouse", "trial": "Trial name"}, "fill": {"goal": "g"}}
PARTS = "bodyparts,nose,nose,nose,back,back,back\ncoords,x,y,likelihood,x,y,likelihood\n"
FRAMES = rows(lambda at, x, y: f"{at},1,1,1,{x or 28},{y or 18},{0.99 if x else 0.1}", 0)
EXPORTS = {
    "EthoVision XT": (ETHOVISION.encode(), XT_KEYS),
    "EthoVision XT, in German, as Unicode": (ETHOVISION.replace(".", ",").encode("utf-16"), XT_KEYS),
    "EthoVision 3": (
        (
            "Track file,a.trk,,\nid,m1,,\ntrial,1,,\nSample no.,Time,X,Y\n"
            + rows("{0},{0},{1},{2}".format, "-")
        ).encode(),
        {"columns": {"participant": "id"}, "fill": {"goal": "g"}},
    ),
    "ANY-maze": (
        (
            "Time,Centre position X,Centre position Y\n"
            + rows(lambda at, x, y: f"0:{(50 + at) // 60:02}:{(50 + at) % 60:02}.560,{x},{y}", "")
        ).encode(),
        {"fill": FILL},
    ),
    "DeepLabCut": (f"scorer{',DLC' * 6}\n{PARTS}{FRAMES}".encode(), {"fill": FILL, "body_part": "back"}),
    "DeepLabCut, several animals": (
        f"scorer{',DLC' * 6}\nindividuals,a,a,a,b,b,b\n{PARTS.replace('nose', 'back')}{FRAMES}".encode(),
        {"fill": FILL, "body_part": "b back"},
    ),
    "SLEAP": (
        f"frame_idx,a.x,a.y,a.score,back.x,back.y,back.score\n{FRAMES}".encode(),
        {"fill": FILL, "body_part": "back"},
    ),
    "units and dates": (
        ("Time,X (cm),Y (cm)\n" + rows("2025-03-01 10:00:{0:02}.5,{1},{2}".format, "NaN")).encode(),
        {"fill": FILL},
    ),
}


@pytest.mark.parametrize("tracker", EXPORTS)
def test_a_trackers_own_file_gives_the_walk(tracker, tmp_path):
    content, keys = EXPORTS[tracker]
    (tmp_path / "track.txt").write_bytes(content)
    reading = read_study(Data(steps=tmp_path / "track.txt", **ON_GRID, **keys))
    assert (reading.study.participants, reading.study.visits.tolist()) == (["m1"], [0, 1, 2])
    assert reading.quality.loc[reading.quality["action"] == "row left out", "count"].tolist() == [1]


def test_several_body_parts_are_listed_until_one_is_chosen(tmp_path):
    (tmp_path / "track.csv").write_bytes(EXPORTS["DeepLabCut"][0])
    with pytest.raises(InputError, match=r"(?s)nose x, nose y.*`body_part: nose`"):
        read_study(Data(steps=tmp_path / "track.csv", **ON_GRID, fill=FILL))


def test_a_workbook_with_a_sheet_for_each_animal(tmp_path):
    with pd.ExcelWriter(tmp_path / "trial1.xlsx") as book:
        for who in ("m1", "m2"):
            cells = [line.replace('"', "").split(";") for line in ETHOVISION.replace("m1", who).splitlines()]
            pd.DataFrame(map(pd.Series, cells)).to_excel(
                book, sheet_name=f"Track-{who}", header=False, index=False
            )
    assert read_study(Data(steps=tmp_path / "trial1.xlsx", **ON_GRID, **XT_KEYS)).study.participants == [
        "m1",
        "m2",
    ]


@pytest.mark.parametrize("template", [None, "{participant}/S{block}/trackers/*_T{trial}"])
def test_the_folders_of_the_unity_experiment_framework(tmp_path, template):
    for who, session in (("p1", 1), ("p1", 2), ("p2", 1)):
        folder = tmp_path / "maze" / who / f"S00{session}"
        (folder / "trackers").mkdir(parents=True)
        x = X[12 * (session - 1) :] + 0.1 * (who == "p2")
        track = pd.DataFrame({"time": range(len(x)), "pos_x": x, "pos_y": 1.6, "pos_z": 5.5})
        track.to_csv(folder / "trackers" / "walker_movement_T001.csv", index=False)
        location = f"maze/{who}/S00{session}/trackers/walker_movement_T001.csv"
        (folder / "trial_results.csv").write_text(
            f"ppid,session_num,trial_num,target,walker_movement_location_0\n{who},{session},1,g,{location}\n"
        )
    data = Data(
        steps=str(tmp_path / "maze/*/*/trackers/*.csv"),
        trials=str(tmp_path / "maze/*/*/trial_results.csv"),
        columns={"goal": "target", "block": "session_num"},
        participant_from_file=template,
        **ON_GRID,
    )
    trials = read_study(data).study.trials
    assert trials[["participant", "trial", "n_visits"]].to_numpy().tolist() == [
        ["p1", 1, 3],
        ["p1", 2, 2],
        ["p2", 1, 3],
    ]


def test_zone_columns_in_place_of_positions():
    def read(zone, **keys):
        zone = np.array(list(zone))
        log = pd.DataFrame(
            {"time": np.arange(len(zone)) / 10, **{f"In {name}": zone == name for name in "1234"}}
        )
        study = read_study(
            Data(steps=log, fill=FILL, zones={name: f"In {name}" for name in "1234"}, **MAZE, **keys)
        ).study
        return "".join(study.maze.rooms[study.visits]), np.flatnonzero(study.guessed).tolist()

    assert read("1114111..2223") == ("123", [])
    assert read("1114111..2223", clean_tracks=False) == ("14123", [])
    assert read("444111.....33") == ("4123", [2, 3])
    with pytest.raises(InputError, match="Every two zones that touch"):
        read("44433")


@pytest.mark.parametrize(
    ("file", "keys", "centre", "radius"),
    [
        ("ethovision-xt.txt", {}, [0, 0], 75),
        ("anymaze.csv", {}, [250, 225], 200),
        ("deeplabcut.csv", {"body_part": "bodycentre"}, [595, 475], 400),
    ],
)
def test_real_exports_need_no_names_for_their_columns(real_data, file, keys, centre, radius):
    arena = {"centre": centre, "radius": radius, "cell_size": radius / 6}
    goals = {"g": {"centre": [centre[0] + radius * 0.6, centre[1] + radius * 0.6], "radius": radius / 100}}
    study = read_study(
        Data(steps=real_data / "trackers" / file, fill=FILL, arena=arena, goals=goals, **keys)
    ).study
    assert len(study.visits) > 10 and study.guessed.sum() < len(study.visits) / 4
