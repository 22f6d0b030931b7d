# SPDX-License-Identifier: GPL-3.0-or-later
"""A card's draw while it generates: rated watts × scale × (idle + (1 − idle) × busy share)."""

import numpy as np
import pandas as pd
from ranges import Constants
from solver import Floats

# Every measured run kept one card mostly busy, so these rows cannot place the line's low end
# closely; it is sought only where a waiting card's draw is plausible.
IDLE_SHARES = np.linspace(0.2, 0.5, 31)


def measured(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[(rows.phase == "decode") & (rows.watts > 0) & (rows.kind != "suspect")]


def loads_of(rows: pd.DataFrame, idle: float) -> pd.Series:
    busy = rows["share.weights"] + rows["share.cache"] + rows["share.compute"]
    return rows.rated_w * (idle + (1 - idle) * busy)


def fit(rows: pd.DataFrame) -> Constants:
    """A scale for each measured chip, and their median for all others."""

    def scales_at(idle: float) -> pd.Series:
        return np.log(rows.watts / loads_of(rows, idle))

    def scatter(idle: float) -> float:
        scales = scales_at(idle)
        return float((scales - scales.groupby(rows.chip).transform("mean")).pow(2).sum())

    idle = float(min(IDLE_SHARES, key=scatter))
    by_chip = scales_at(idle).groupby(rows.chip).mean()
    return {
        "draw.idle": idle,
        "draw.scale": np.exp(by_chip.median()),
        **{f"draw.scale.{chip}": np.exp(scale) for chip, scale in by_chip.items()},
    }


def predict_w(rows: pd.DataFrame, constants: Constants) -> Floats:
    scales = ("draw.scale." + rows.chip).map(constants).fillna(constants["draw.scale"])
    watts = np.minimum(scales * loads_of(rows, constants["draw.idle"]), rows.rated_w)
    return np.asarray(watts, dtype=np.float64)


def summarise(rows: pd.DataFrame) -> pd.DataFrame:
    """The errors with each source held out: of cards, and of the one whole computer."""
    held = pd.concat(
        part.assign(estimated_w=predict_w(part, fit(rows[rows.source != source])))
        for source, part in rows.groupby("source")
    )
    errors = (held.estimated_w / held.watts - 1).abs()
    groups = np.where(held.memory.str.startswith("unified"), "power_of_computers", "power")
    table = [
        (name, "sources", len(like), like.median(), like.quantile(0.9))
        for name, like in errors.groupby(groups)
    ]
    return pd.DataFrame(table, columns=["group", "hold_out", "rows", "median_error", "p90_error"])
