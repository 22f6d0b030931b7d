#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Fits the quality scale and the losses from quantisation. docs/quality.md has the method."""

import argparse
import csv
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from held_out_benchmarks import validate
from quality_scale import AREAS, Scale
from quant_losses import Loss, fit_losses
from score_tables import DATA, Score, read_benchmarks, read_scores, read_subjects

# Another processor may round the last digit the other way.
TOLERANCE = 0.11


def list_qualities(scale: Scale, scores: Sequence[Score]) -> Iterator[list[str]]:
    yield ["id", "landmark", *(f"{a}{end}" for a in AREAS for end in ("", "_sd")), "scored_areas"]
    areas = {benchmark.id: benchmark.areas for benchmark in scale.benchmarks}
    for subject in scale.subjects:
        scored = {area for s in scores if s.subject == subject.id for area in areas[s.benchmark]}
        yield [
            subject.id,
            subject.name if subject.is_landmark else "",
            *(f"{figure:.1f}" for area in AREAS for figure in scale.points(subject.id, [area])),
            ";".join(sorted({area if area in AREAS else "general" for area in scored})),
        ]


def list_losses(losses: Sequence[Loss]) -> Iterator[list[str]]:
    yield ["format", "points_at_4b", "points_at_32b", "basis"]
    for loss in losses:
        yield [loss.format, f"{loss.small_points:.2f}", f"{loss.large_points:.2f}", loss.basis]


def agree(fitted: str, committed: str) -> bool:
    try:
        return abs(float(fitted) - float(committed)) <= TOLERANCE
    except ValueError:
        return fitted == committed


def check(path: str, rows: Iterable[list[str]]) -> bool:
    with (DATA / path).open(encoding="utf-8", newline="") as file:
        pairs = zip_longest(rows, csv.reader(file), fillvalue=[""])
        for line, (fitted, committed) in enumerate(pairs, 1):
            if len(fitted) != len(committed) or not all(map(agree, fitted, committed)):
                print(f"data/{path}:{line}: the fit gives {','.join(fitted)}", file=sys.stderr)
                return False
    return True


def write(path: str, rows: Iterable[list[str]]) -> bool:
    finished = list(rows)
    with (DATA / path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(finished)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the committed tables differ")
    parser.add_argument("--validate", action="store_true", help="also hold out each benchmark")
    options = parser.parse_args()

    scores, benchmarks, subjects = read_scores(), read_benchmarks(), read_subjects()
    scale = Scale(scores, benchmarks, subjects)
    tables = {
        "catalog/qualities.csv": list_qualities(scale, scores),
        "catalog/losses.csv": list_losses(fit_losses(scale, scores, subjects)),
    }
    if options.validate:
        tables["quality/validation.csv"] = validate(scores, benchmarks, subjects)
    results = [(check if options.check else write)(path, rows) for path, rows in tables.items()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
