"""What the `wayfit` command prints."""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest

COMMAND = [sys.executable, "-c", "from wayfit.cli import main; main()", "--configfile", "config.yaml", "-c1"]
STEPS = "results/1.10/data/steps.csv"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").write_text("name: a\ndata: {steps: steps.csv, grid: {rows: 2, cols: 2}}\n")
    (tmp_path / "steps.csv").write_text("participant,trial,goal,step,room\np,1,2,0,1\np,1,2,1,2\n")
    return tmp_path


def piped(*arguments):
    command = [*COMMAND, "--config", "name=1.10", *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    return done.returncode, done.stdout


def test_a_pipe_gets_a_few_plain_lines_and_a_flag_brings_back_the_jobs(folder):
    assert piped(STEPS) == (
        0,
        f"Running 1 step.\n\nThe results are in {folder.resolve() / 'results' / '1.10'}\n",
    )
    assert "rule read_study:" in piped(STEPS, "--show-jobs", "--forceall")[1]


def test_a_mistake_is_shown_once_and_last(folder):
    (folder / "steps.csv").write_text("participant,trial,goal,step\np,1,2,0\n")
    status, printed = piped("fits")
    _, message = printed.split("\n\n", 1)
    assert status == 1
    assert "room" in message
    assert printed.count(message.splitlines()[0]) == 1
    assert not re.search("Exception|Error in rule|Traceback", printed)


def test_a_terminal_gets_a_bar_with_the_current_step():
    ours, theirs = pty.openpty()
    shown, environment = b"", os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen([*COMMAND, "results/a/data/steps.csv"], stderr=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError):
            while part := os.read(ours, 4096):
                shown += part
    os.close(ours)
    assert re.search(r"━.*0/1.*Read study", shown.decode())
    assert shown.decode().splitlines()[-1].startswith("The results are in")
