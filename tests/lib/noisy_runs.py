# SPDX-License-Identifier: GPL-2.0-only
"""noisy_runs.py FOLDER SEED SHIFT: five runs of 2,000 clocks, each of which is one trial.

A clock's mean rate is normal, with a standard deviation of 10 MHz, around 1 GHz plus
SHIFT of those.
"""

import random
import sys
from pathlib import Path

folder, shift = Path(sys.argv[1]), float(sys.argv[3])
random.seed(sys.argv[2])
folder.mkdir()
for run in range(5):
    lines = ["socstat 1", "session 01", "loaded_ns 0", "boottime_ns 1000000000"]
    for clock in range(2000):
        fast_ns = round(random.gauss(5e8 + shift * 1e7, 1e7))
        lines += [f"clock devfreq d{clock} hz - 1 1000000000 0 0",
                  f"residency devfreq d{clock} 500000000 {10**9 - fast_ns}",
                  f"residency devfreq d{clock} 1500000000 {fast_ns}"]
    (folder / f"{run}.snapshot").write_text("\n".join([*lines, "end", ""]))
