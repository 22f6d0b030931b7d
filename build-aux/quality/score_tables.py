# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads the scores and what is known of the models that earned them."""

import csv
import math
import re
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"
Row = dict[str, str]

WITHOUT_THINKING = re.compile(r"non?[- ]?(think|reason)|thinking off|\blow\b", re.IGNORECASE)
WITH_THINKING = re.compile(r"think|reason|\bhigh\b", re.IGNORECASE)
CODER = re.compile(r"code|devstral", re.IGNORECASE)


@dataclass(frozen=True)
class Benchmark:
    id: str
    areas: tuple[str, ...]
    family: str  # benchmarks of one family err together on a model
    chance: float | None  # the percentage that guessing earns; None for a rating


@dataclass(frozen=True)
class Subject:
    """A model of the catalogue, or a closed landmark, whose size is unknown."""

    id: str
    name: str
    maker: str = ""
    parameters: float = math.nan
    active_parameters: float = math.nan
    year: float = math.nan

    @property
    def is_landmark(self) -> bool:
        return math.isnan(self.parameters)

    @property
    def is_coder(self) -> bool:
        return CODER.search(self.name) is not None


@dataclass(frozen=True)
class Score:
    subject: str
    benchmark: str
    value: float


def read(path: str) -> list[Row]:
    with (DATA / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_benchmarks() -> dict[str, Benchmark]:
    return {
        row["id"]: Benchmark(
            row["id"],
            tuple(row["areas"].split(";")),
            row["family"],
            float(row["chance"]) if row["unit"] == "percent" else None,
        )
        for row in read("catalog/benchmarks.csv")
    }


def to_year(date: str) -> float:
    return int(date[:4]) + (int(date[5:7] or 7) - 0.5) / 12 if date else math.nan


def read_subjects() -> dict[str, Subject]:
    shapes = {row["id"]: row for row in read("catalog/architectures.csv")}
    subjects = {row["id"]: Subject(row["id"], row["name"]) for row in read("quality/landmarks.csv")}
    for row in read("catalog/models.csv"):
        counted = shapes.get(row["architecture_id"], {}).get("computed_active_parameters")
        subjects[row["id"]] = Subject(
            row["id"],
            row["name"],
            row["organisation"].split(";")[0].split(" ")[0],
            float(row["parameters"]),
            float(row["active_parameters"] or counted or "nan"),
            to_year(row["published"]),
        )
    return subjects


def read_scores() -> list[Score]:
    """One score for each model and benchmark, with the model at its best setting.

    An independent tester's rows differ by setting, so the best counts. Makers' rows also differ by
    who ran them, so their median does.
    """
    rows = read("catalog/scores.csv")
    thinkers = {
        row["subject"]
        for row in rows
        if WITH_THINKING.search(row["variant"]) and not WITHOUT_THINKING.search(row["variant"])
    }
    values = defaultdict(list)
    for row in rows:
        if row["subject"] not in thinkers or not WITHOUT_THINKING.search(row["variant"]):
            values[row["subject"], row["benchmark"], row["run_by"]].append(float(row["score"]))
    return [
        Score(subject, benchmark, statistics.median(runs) if run_by == "maker" else max(runs))
        for (subject, benchmark, run_by), runs in sorted(values.items())
    ]
