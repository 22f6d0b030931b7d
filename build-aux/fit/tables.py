# SPDX-License-Identifier: GPL-3.0-or-later
"""The tables of docs/accuracy.md, each of which lies between two comments that name it."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

# A group's title, and the median error aimed at.
GROUPS = {
    "generation": ("llama.cpp generation", 0.09),
    "experts": ("… of expert models", np.nan),
    "deep": ("… at a depth of 8k or more", np.nan),
    "inferred": ("… with the architecture inferred", np.nan),
    "prompt": ("llama.cpp prompt reading", 0.22),
    "batches_and_servers": ("Servers and batches, for one user", 0.17),
    "offload": ("Offload", 0.08),
    "offload_prompt": ("… prompt reading", np.nan),
    "mlx": ("MLX", 0.12),
    "ollama_and_lm_studio": ("Ollama and LM Studio", 0.12),
    "speculation": ("Speculative decoding", 0.15),
    "cpu": ("CPU only", 0.25),
    "other": ("Other formats and timings, tensor split", np.nan),
    "old_builds": ("Builds of 2024, and llamafile", np.nan),
    "power": ("Watts of a card", np.nan),
    "power_of_computers": ("Watts of a DGX Spark's GPU", np.nan),
}


def percent(share: float, decimals: int = 0) -> str:
    return "" if np.isnan(share) else f"{100 * share:.{decimals}f} %"


def markdown(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, cells)) + " |" for cells in (titles, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(titles), *lines[1:]])


def speed_table(scores: pd.DataFrame) -> str:
    by_source = scores[scores.hold_out == "sources"].set_index("group")
    rows = []
    for group, (title, aim) in GROUPS.items():
        score = by_source.loc[group]
        missed = ", missed" if round(score.median_error, 3) > aim else ""
        errors = (percent(score.median_error, 1), percent(aim) + missed, percent(score.p90_error))
        rows.append((title, score.rows, *errors, percent(score.range_share)))
    return markdown(["Runs", "Rows", "Median error", "Aim", "90th percentile", "In range"], rows)


def confidence_table(scores: pd.DataFrame) -> str:
    levels = scores[(scores.hold_out == "sources") & scores.group.str.endswith("_confidence")]
    rows = [
        (s.group.split("_")[0].title(), s.rows, percent(s.median_error, 1), percent(s.p90_error),
         percent(s.range_share))
        for s in levels.itertuples()
    ]  # fmt: skip
    return markdown(["Confidence", "Rows", "Median error", "90th percentile", "In range"], rows)


def hold_out_table(scores: pd.DataFrame) -> str:
    titles = {"sources": "A source", "cards": "A chip", "pairs": "A chip with a model"}
    generation = scores[scores.group == "generation"]
    rule = generation.iloc[0]
    rows = [
        *((titles[s.hold_out], percent(s.median_error, 1), percent(s.p90_error))
          for s in generation.itertuples()),
        ("Nothing: the bandwidth rule", percent(rule.rule_median_error), percent(rule.rule_p90_error)),
    ]  # fmt: skip
    return markdown(["Held out", "llama.cpp generation: median error", "90th percentile"], rows)


def odds_table(odds: pd.DataFrame) -> str:
    rows = [
        (percent(band.chance, 1), percent(band.won, 1), band.pairs) for band in odds.itertuples()
    ]
    return markdown(["Mean chance given", "Was faster", "Pairs"], rows)


def fill(page: str, scores: pd.DataFrame, odds: pd.DataFrame) -> str:
    tables = {
        "speed": speed_table(scores),
        "hold-outs": hold_out_table(scores),
        "confidence": confidence_table(scores),
        "odds": odds_table(odds),
    }
    return re.sub(
        r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n{tables[found[2]]}\n\n{found[3]}",
        page,
        flags=re.DOTALL,
    )
