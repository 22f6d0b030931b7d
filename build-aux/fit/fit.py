#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Fits the engine's constants to data/catalog/measurements.csv, and cross-validates them.

Rewrites data/engine/fitted-*.csv, the predictions that the tests hold the engine to, and the tables
and the plot of docs/accuracy.md. environment.yml lists what it needs.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import plot
import power
import ranges
import runs
import scores
import speculation
import tables
from solver import Problem

ROOT = Path(__file__).resolve().parents[2]
FACTORS = ROOT / "data/engine/fitted-factors.csv"
EVIDENCE = ROOT / "data/engine/fitted-evidence.csv"
CONSTANTS = ROOT / "data/engine/fitted-constants.csv"
SCORES = ROOT / "data/engine/fitted-scores.csv"
PREDICTIONS = ROOT / "tests/engine/fitted-predictions.csv"
PAGE = ROOT / "docs/accuracy.md"

# Far above what another machine's arithmetic changes, and the rounding; far below any real change.
TOLERANCE = 0.015


def write(table: pd.DataFrame, path: Path, digits: int = 4) -> None:
    table.to_csv(path, index=False, float_format=f"%.{digits}g", lineterminator="\n")


def constants_table(constants: ranges.Constants) -> pd.DataFrame:
    return pd.DataFrame(sorted(constants.items()), columns=["name", "value"])


def differences(table: pd.DataFrame, path: Path, column: str) -> pd.DataFrame:
    """The rows that the committed file has otherwise. A factor that one side lacks is 1."""
    keys = [name for name in table.columns if name != column]
    committed = pd.read_csv(path, keep_default_na=False, dtype=dict.fromkeys(keys, str))
    both = committed.merge(table, on=keys, how="outer", suffixes=("", "_refitted"), indicator=True)
    if column not in table.columns:
        return both[both["_merge"] != "both"]
    absent = 1 if column == "factor" else np.nan
    old, new = (both[name].fillna(absent) for name in (column, f"{column}_refitted"))
    return both[~np.isclose(old, new, rtol=TOLERANCE)].drop(columns="_merge")


def read_runs(may_write: bool) -> runs.Runs:
    """The terms of a speculative run depend on the defaults, so those are settled first."""
    measured = runs.read(ROOT)
    committed = dict(pd.read_csv(CONSTANTS).itertuples(index=False))
    defaults = speculation.fit(measured.rows)
    if not may_write or all(np.isclose(committed.get(k, 0), v, 1e-3) for k, v in defaults.items()):
        return measured
    write(constants_table(committed | defaults), CONSTANTS)
    return runs.read(ROOT)


def check(*fitted: tuple[pd.DataFrame, Path, str]) -> None:
    found = {path: differences(table, path, column) for table, path, column in fitted}
    for path, rows in found.items():
        if len(rows) > 0:
            print(f"{path.relative_to(ROOT)} differs from a refit in {len(rows)} rows:")
            print(rows.head(5).to_string(index=False))
    if any(len(rows) > 0 for rows in found.values()):
        raise SystemExit("Run build-aux/fit/fit.py and commit what it writes.")


def write_predictions(fitted: pd.DataFrame, constants: ranges.Constants) -> None:
    rows = ranges.apply(fitted[fitted.fits & (fitted.phase != "inferred")], constants)
    watched = power.measured(rows)
    rows = rows.assign(draw_w=pd.Series(power.predict_w(watched, constants), watched.index))
    columns = ["row", "phase", "estimated_tps", "low_tps", "high_tps", "draw_w"]
    write(rows[columns], PREDICTIONS)


def publish(problem: Problem, results: pd.DataFrame, fitted: pd.DataFrame) -> None:
    """Scores the other hold-outs too, and writes what the manual shows."""
    others = [
        scores.summarise(scores.add_ranges(scores.cross_validate(problem, name)), name)
        for name in ("cards", "pairs")
    ]
    watts = power.summarise(power.measured(fitted))
    summary = pd.concat([scores.summarise(results, "sources"), watts, *others])
    odds = scores.score_odds(scores.pairs_of(results, "decode"))
    write(summary, SCORES, 3)
    PAGE.write_text(tables.fill(PAGE.read_text(), pd.read_csv(SCORES), odds))
    plot.draw(scores.groups_of(results)["generation"], ROOT / "docs" / "images" / "accuracy.png")
    print(summary[summary.hold_out == "sources"].round(3).to_string(index=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a fit differs")
    checking = parser.parse_args().check

    measured = read_runs(may_write=not checking)
    problem = Problem(measured)
    training = scores.teaches(measured.rows)
    weights = problem.fit(training)
    fitted = scores.estimate(problem, training, weights)
    results = scores.add_ranges(scores.cross_validate(problem, "sources"))
    constants = {
        **speculation.fit(measured.rows),
        **power.fit(power.measured(fitted)),
        **ranges.fit(scores.telling(results)),
        **ranges.fit_odds(scores.pairs_of(results, "decode")),
        **ranges.fit_odds(scores.pairs_of(results, "prefill")),
    }
    outputs = (
        (problem.tabulate(weights), FACTORS, "factor"),
        (scores.evidence(measured, training), EVIDENCE, ""),
        (constants_table(constants), CONSTANTS, "value"),
    )
    if checking:
        check(*outputs)
        return
    for table, path, _ in outputs:
        write(table, path)
    write_predictions(fitted, constants)
    publish(problem, results, fitted)


if __name__ == "__main__":
    main()
