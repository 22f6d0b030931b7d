# SPDX-License-Identifier: GPL-3.0-or-later
"""How well the scale orders open models on benchmarks that it has never seen."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from quality_scale import AREAS, Floats, Scale
from score_tables import Benchmark, Score, Subject

LEAST_MODELS = 8
SMALL_PARAMETERS = 40e9


def ranks(values: Floats) -> Floats:
    return np.array([(values < value).sum() + (values == value).sum() / 2 for value in values])


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> str:
    if len(pairs) < LEAST_MODELS:
        return ""
    scores, points = np.array(pairs).T
    return f"{np.corrcoef(ranks(scores), ranks(points))[0, 1]:.2f}"


def validate(
    scores: Sequence[Score], benchmarks: Mapping[str, Benchmark], subjects: Mapping[str, Subject]
) -> Iterator[list[str]]:
    """Each benchmark is held out with its parts: a LiveBench release's overall score holds them."""
    yield ["benchmark", "area", "models", "correlation", "small_models", "small_correlation"]
    for benchmark in benchmarks.values():
        whole = benchmark.id[: len("livebench-2026-01-08")]
        held = {
            key
            for key in benchmarks
            if key == benchmark.id or (benchmark.family == "livebench" and key.startswith(whole))
        }
        scale = Scale([s for s in scores if s.benchmark not in held], benchmarks, subjects)
        area = benchmark.areas[0] if benchmark.areas[0] in AREAS else "general"
        tested = [
            (subjects[score.subject], (score.value, scale.points(score.subject, [area])[0]))
            for score in scores
            if score.benchmark == benchmark.id and score.subject in scale.rows
        ]
        every = [pair for subject, pair in tested if not subject.is_landmark]
        small = [pair for subject, pair in tested if subject.parameters <= SMALL_PARAMETERS]
        yield [
            benchmark.id,
            area,
            str(len(every)),
            rank_correlation(every),
            str(len(small)),
            rank_correlation(small),
        ]
