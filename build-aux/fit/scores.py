# SPDX-License-Identifier: GPL-3.0-or-later
"""Cross-validation, and the scores that come of it."""

import zlib

import numpy as np
import pandas as pd
import ranges
from runs import Runs
from solver import Floats, Mask, Problem

FOLDS = 10
DEEP_TOKENS = 8192
BASES = ["none", "generation", "card"]

# What is held out together. A card goes with every other of its chip.
HOLD_OUTS = {"sources": ["source"], "cards": ["chip"], "pairs": ["chip", "model"]}
SAME_RUNS = {"inferencex": "aiconfigurator"}


def teaches(rows: pd.DataFrame) -> Mask:
    """A run that the engine says does not fit was queueing or spilling, and is only scored."""
    mask: Mask = ((rows.phase != "inferred") & (rows.kind != "suspect") & rows.fits).to_numpy()
    return mask


def claims_of(parts: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of evidence that each part gives, and needs: of its generation and of its card."""
    stack = parts[["fit", "backend"]]
    scope = np.where(parts["trait.experts"] == 1, "card-experts", "card")
    columns = ["scope", "key", "fit", "backend"]
    return (
        stack.assign(scope="generation", key=parts.generation)[columns],
        stack.assign(scope=scope, key=parts.card)[columns],
    )


def evidence(runs: Runs, training: Mask) -> pd.DataFrame:
    """Old builds speak for a generation, but only a current one for a card."""
    parts = runs.parts[training[runs.parts.observation] & (runs.parts.card != "")]
    generations, cards = claims_of(parts)
    table = pd.concat([generations, cards[parts.era == ""]]).drop_duplicates()
    return table.sort_values(list(table.columns))


def bases(runs: Runs, known: pd.DataFrame) -> list[str]:
    parts, measured = runs.parts, pd.MultiIndex.from_frame(known)
    generation, card = (pd.MultiIndex.from_frame(c).isin(measured) for c in claims_of(parts))
    levels = pd.Series(generation * (1 + (card & (parts.mixed == 0))))
    return [BASES[level] for level in levels.groupby(parts.observation).min()]


def estimate(problem: Problem, training: Mask, weights: Floats) -> pd.DataFrame:
    known = evidence(problem.runs, training)
    return problem.predict(weights).assign(basis=bases(problem.runs, known))


def assign_folds(rows: pd.DataFrame, keys: list[str]) -> Floats:
    """Deals whole groups out, the largest first, each to the fold with the fewest rows so far."""
    groups = rows[keys].agg("|".join, axis=1).replace(SAME_RUNS)
    sizes = groups.value_counts().to_dict()
    totals = np.zeros(FOLDS)
    folds = {}
    for group in sorted(sizes, key=lambda name: (-sizes[name], zlib.crc32(str(name).encode()))):
        folds[group] = int(totals.argmin())
        totals[folds[group]] += sizes[group]
    return np.asarray(groups.map(folds), dtype=np.float64)


def cross_validate(problem: Problem, hold_out: str) -> pd.DataFrame:
    """Every row, with the estimate of a fit that saw nothing of its group."""
    rows = problem.runs.rows
    folds = assign_folds(rows, HOLD_OUTS[hold_out])
    results = []
    for fold in np.unique(folds):
        training = teaches(rows) & (folds != fold)
        held = estimate(problem, training, problem.fit(training))[folds == fold]
        results.append(held.assign(fold=fold))
    return pd.concat(results).sort_index()


def telling(results: pd.DataFrame) -> pd.DataFrame:
    """The rows whose errors say how far off a user's estimate may be."""
    current = ~results.kind.isin(["old", "suspect"]) & (results.method != "end-to-end")
    return results[results.fits & current]


def add_ranges(results: pd.DataFrame) -> pd.DataFrame:
    """Gives each fold the ranges that the other folds' errors call for."""
    marked = [
        ranges.apply(part, ranges.fit(telling(results[results.fold != fold])))
        for fold, part in results.groupby("fold")
    ]
    return pd.concat(marked).sort_index()


def groups_of(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The groups that src/advice/tps-scoring.c also has, and a few finer ones."""
    decode = rows[rows.phase == "decode"]
    scored = decode[decode.kind == "scored"]
    current = telling(decode)
    return {
        "generation": scored,
        "experts": scored[scored["trait.experts"] == 1],
        "deep": scored[scored.depth >= DEEP_TOKENS],
        "inferred": rows[rows.phase == "inferred"],
        "prompt": rows[(rows.phase == "prefill") & (rows.kind == "scored")],
        "batches_and_servers": decode[decode.kind.isin(["batch", "server"])],
        **{
            kind: decode[decode.kind == kind]
            for kind in ("offload", "mlx", "ollama_and_lm_studio", "speculation", "cpu", "other")
        },
        "offload_prompt": rows[(rows.phase == "prefill") & (rows.kind == "offload")],
        "old_builds": decode[decode.kind == "old"],
        **{
            f"{level}_confidence": current[current.confidence == level]
            for level in ("high", "medium", "low")
        },
    }


def errors(rows: pd.DataFrame, column: str = "estimated_tps") -> Floats:
    """Relative errors. A run that the engine says does not fit has a speed of 0."""
    speeds = rows[column] * rows.fits if column == "estimated_tps" else rows[column].dropna()
    return np.asarray((speeds / rows.measured_tps - 1).dropna().abs(), dtype=np.float64)


def summarise(results: pd.DataFrame, hold_out: str) -> pd.DataFrame:
    table = []
    for name, rows in groups_of(results).items():
        if len(rows) == 0:
            continue
        has_rule = name in ("generation", "experts", "deep")
        rule = np.quantile(errors(rows, "rule_tps"), [0.5, 0.9]) if has_rule else [np.nan] * 2
        held = (rows.measured_tps.between(rows.low_tps, rows.high_tps) & rows.fits).mean()
        table.append(
            (name, hold_out, len(rows), *np.quantile(errors(rows), [0.5, 0.9]), held, *rule)
        )
    columns = ["group", "hold_out", "rows", "median_error", "p90_error", "range_share"]
    return pd.DataFrame(table, columns=[*columns, "rule_median_error", "rule_p90_error"])


def pairs_of(results: pd.DataFrame, phase: str) -> pd.DataFrame:
    return ranges.pairs_of(telling(results[results.phase == phase]))


def score_odds(pairs: pd.DataFrame) -> pd.DataFrame:
    """How often the build called faster was, by a chance that other folds' pairs set."""
    parts = []
    for fold, part in pairs.groupby("fold_x"):
        others = pairs[(pairs.fold_x != fold) & (pairs.fold_y != fold)]
        parts.append(part.assign(chance=ranges.chances_of(part, ranges.fit_odds(others))))
    scored = pd.concat(parts)
    bands = pd.cut(scored.chance, [0.5, 0.7, 0.9, 0.97, 1], include_lowest=True)
    table = [
        (
            len(like),
            np.average(like.chance, weights=like.weight),
            np.average(like.won, weights=like.weight),
        )
        for _, like in scored.groupby(bands, observed=True)
    ]
    return pd.DataFrame(table, columns=["pairs", "chance", "won"])
