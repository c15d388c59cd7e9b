import os
import subprocess
import sys

import numpy as np

from wayfit.compiled.exponential import exponentiate

COUNT_COMPILATIONS = """
import numpy as np
from wayfit.compiled.exponential import exponentiate
print(flush=True)
input()
exponentiate(np.zeros((1, 1), "f4"), np.zeros(1, "f4"))
print(exponentiate.stats.cache_misses.total())
"""


def test_single_precision_exponentials_are_numpys_down_to_the_floor():
    logs = np.random.default_rng(0).uniform(-70, 20, (3, 1001)).astype(np.float32)
    highest = logs.max(axis=1)
    expected = np.exp((logs.astype(float) - highest[:, None]).clip(-60))
    exponentiate(logs, highest)
    np.testing.assert_allclose(logs, expected, rtol=2e-5)


def test_jobs_that_start_together_compile_a_kernel_once(tmp_path):
    options = {"env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, "text": True, "bufsize": 1}
    options |= {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    jobs = [subprocess.Popen([sys.executable, "-c", COUNT_COMPILATIONS], **options) for _ in range(2)]
    for job in jobs:
        job.stdout.readline()
    for job in jobs:
        job.stdin.write("\n")
    assert sorted(int(job.communicate()[0]) for job in jobs) == [0, 1]
