# SPDX-License-Identifier: GPL-3.0-or-later
"""The plot of estimated against measured speed in docs/accuracy.md."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

LIMITS_TPS = (2, 3000)
SERIES = ((0, "Dense models", "#1c71d8", "o"), (1, "Expert models", "#e66100", "^"))


def draw(rows: pd.DataFrame, path: Path) -> None:
    figure = Figure(figsize=(10, 5.2), layout="constrained")
    panels = (
        ("estimated_tps", "Calibrated, whole sources held out"),
        ("rule_tps", "Bandwidth rule"),
    )
    for place, (column, title) in enumerate(panels, start=1):
        axes = figure.add_subplot(1, 2, place)
        axes.axline((1, 1), (10, 10), color="#77767b", linewidth=1)
        for experts, label, colour, marker in SERIES:
            like = rows[rows["trait.experts"] == experts]
            axes.scatter(
                like.measured_tps, like[column], s=14, c=colour, marker=marker, alpha=0.6,
                linewidths=0, label=label,
            )  # fmt: skip
        axes.set(xscale="log", yscale="log", xlim=LIMITS_TPS, ylim=LIMITS_TPS, aspect=1)
        axes.set(title=title, xlabel="Measured tokens/s", ylabel="Estimated tokens/s")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(ScalarFormatter())
            axis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, dpi=100, metadata={"Software": None})
