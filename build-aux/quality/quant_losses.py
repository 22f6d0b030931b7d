# SPDX-License-Identifier: GPL-3.0-or-later
"""What each quantisation costs, in points of the scale.

Divergences from the whole model are plentiful, but compare only within one series: they give each
format's damage relative to Q4_K_M. Benchmark scores of quantised models are few: they give the
points that a unit of damage costs, and how that falls with the model's size.
"""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from quality_scale import Scale
from score_tables import Row, Score, Subject, read

REFERENCE = "Q4_K_M"
SMALL_PARAMETERS, LARGE_PARAMETERS = 4e9, 32e9
RENAMED = {"MLX-q4": "MLX4", "MLX-q5": "MLX5"}
# Below this a perplexity ratio is mostly noise.
LEAST_PERPLEXITY_RATIO = 1.005
# These give their own mixes the usual names.
OWN_MIXES = ("AesSedai", "AtomicChat", "ubergarm", "Unsloth")
# MLX's formats have scores but no divergences; these GGUF types round weights in the same way.
PLAIN_KIN = {"MLX4": "Q4_0", "MLX5": "Q5_0"}
# Benchmarks whose curve is well known.
YARDSTICKS = ("mmlu", "mmlu-pro", "aider-edit")


@dataclass(frozen=True)
class Loss:
    format: str
    small_points: float
    large_points: float
    basis: str


@dataclass(frozen=True)
class Drop:
    """The points that one model was seen to lose on one benchmark."""

    format: str
    benchmark: str
    size: float  # over LARGE_PARAMETERS
    points: float


def format_of(row: Row) -> str:
    return RENAMED.get(row["quant"], row["quant"])


def divergence_of(row: Row) -> float | None:
    """In proportion to the Kullback-Leibler divergence."""
    value = float(row["value"])
    if row["metric"].endswith("-kld"):
        return value
    if row["metric"] == "top-token-agreement":
        return (1 - value) ** 2
    if row["metric"] == "perplexity-ratio" and value >= LEAST_PERPLEXITY_RATIO:
        return math.log(value)
    return None


def fit_damage(rows: Sequence[Row]) -> dict[str, float]:
    """The logarithm of a divergence is the sum of its series' level and its format's."""
    runs = [
        ((row["model_id"], row["source"], row["metric"]), format_of(row), math.log(divergence))
        for row in rows
        if not row["quant"].startswith("kv:")
        and row["publisher"] not in OWN_MIXES
        # Q2_K was then a larger format.
        and not (row["model_id"].startswith("llama-2") and row["quant"] == "Q2_K")
        and (divergence := divergence_of(row))
    ]
    series = sorted({run[0] for run in runs})
    formats = sorted({run[1] for run in runs} - {REFERENCE})
    design = np.array(
        [[*(run[1] == f for f in formats), *(run[0] == s for s in series)] for run in runs], float
    )
    levels = np.linalg.lstsq(design, np.array([run[2] for run in runs]), rcond=None)[0]
    return {REFERENCE: 1.0} | {name: math.exp(levels[i]) for i, name in enumerate(formats)}


def list_drops(
    rows: Sequence[Row], scale: Scale, scores: Sequence[Score], subjects: Mapping[str, Subject]
) -> list[Drop]:
    whole = {(score.subject, score.benchmark): score.value for score in scores}
    drops = []
    for row in rows:
        benchmark = row["metric"].partition(":")[2]
        # Unsloth's IQ files are far larger than the formats that they are named after.
        if benchmark in YARDSTICKS and not row["quant"].startswith("IQ"):
            expected = scale.score_of_points(benchmark, scale.points(row["model_id"], [])[0])
            percent = whole.get((row["model_id"], benchmark), expected)
            before = scale.points_of_score(benchmark, percent)
            after = scale.points_of_score(benchmark, percent * float(row["value"]))
            size = subjects[row["model_id"]].parameters / LARGE_PARAMETERS
            drops.append(Drop(format_of(row), benchmark, size, before - after))
    return drops


def fit_size_exponent(drops: Sequence[Drop]) -> float:
    """Only MLX's formats were scored on models of two sizes."""
    totals: dict[float, float] = {}
    for drop in drops:
        if drop.format in PLAIN_KIN:
            totals[drop.size] = totals.get(drop.size, 0) + drop.points
    return float(np.polyfit(np.log([*totals]), np.log([*totals.values()]), 1)[0])


def fit_rate(drops: Sequence[Drop], damage: Mapping[str, float], size_exponent: float) -> float:
    """Points for a unit of damage. Each yardstick has one vote: some feel it more than others."""
    points, units = dict.fromkeys(YARDSTICKS, 0.0), dict.fromkeys(YARDSTICKS, 0.0)
    for drop in drops:
        if (name := PLAIN_KIN.get(drop.format, drop.format)) in damage:
            points[drop.benchmark] += drop.points / drop.size**size_exponent
            units[drop.benchmark] += damage[name]
    return statistics.mean(points[key] / units[key] for key in YARDSTICKS)


def fit_losses(
    scale: Scale, scores: Sequence[Score], subjects: Mapping[str, Subject]
) -> list[Loss]:
    rows = read("quality/quant-measurements.csv")
    damage = fit_damage(rows)
    drops = list_drops(rows, scale, scores, subjects)
    size_exponent = fit_size_exponent(drops)
    rate = fit_rate(drops, damage, size_exponent)

    large = {name: (rate * units, "measured") for name, units in damage.items()}
    for name in PLAIN_KIN:
        seen = [drop.points / drop.size**size_exponent for drop in drops if drop.format == name]
        large[name] = (statistics.mean(seen), "measured")
    for row in read("quality/quant-assumptions.csv"):
        large[row["format"]] = (large[row["like"]][0] * float(row["times"]), "assumed")
    when_small = (SMALL_PARAMETERS / LARGE_PARAMETERS) ** size_exponent
    return [
        Loss(name, points * when_small, points, basis)
        for name, (points, basis) in sorted(large.items())
    ]
