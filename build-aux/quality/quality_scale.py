# SPDX-License-Identifier: GPL-3.0-or-later
"""One scale of ability across benchmarks that few models share.

A benchmark is an S-shaped curve from ability to score, with its own noise. The ability that a
model shows on it is a sum of traits: its overall ability, its bent for the benchmark's areas, and
its luck with the benchmark's family. Makers' figures are one family, so any number of them count
as one witness. Each trait is drawn toward what the model's size, date and maker suggest. Curves and
traits are fitted in turn (expectation-maximisation, with a normal posterior for each model).
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from score_tables import Benchmark, Score, Subject

Floats = NDArray[np.float64]

AREAS = ("general", "coding", "agents", "maths", "vision")
BENTS = ("knowledge", "coding", "agents", "maths", "vision")
ANCHORS = {"closed.gpt-4o": 50.0, "closed.gpt-5": 70.0}
TOY_POINTS = 10.0  # below this the scale bends, to stay above 0
N_ROUNDS = 60
# Whoever picks the top of a list picks its luckiest errors, so a figure is this many standard
# deviations below the mean: more where nobody has checked the maker.
CAUTION = 0.6
CAUTION_IF_UNCHECKED = 1.2

# While fitting, one unit of ability is the spread of all the models: about 19 points.
# These say how far a trait strays from what is expected of it.
LANDMARK_SD = 2.0
OVERALL_SD = 0.22
BENT_SD = 0.13
FAMILY_SD = 0.12
# Makers choose what to report, voters reward style, and EuroEval trips models that think first.
WIDER_FAMILY_SD = {"maker": 0.2, "lmarena": 0.17, "euroeval": 0.25}
CODING_AGENTS_CORRELATION = 0.5
MODELS_TO_TRUST_A_MAKER = 5.0
TAIL_DEGREES = 8.0  # of Student's t: a broken run must not sink a model

# A curve is its logit at ability 0, the logarithm of its slope, and its ceiling.
USUAL_CURVE = np.array([0.0, 0.2, 1.0])
CURVE_SD = np.array([5.0, 0.6, 0.06])
USUAL_NOISE = 0.05
SCORES_TO_TRUST_A_NOISE = 6.0
RATING_RANGE = (0.25, 0.75)
NODES = np.array([-(3**0.5), 0.0, 3**0.5])
NODE_WEIGHTS = np.array([1, 4, 1]) / 6


def to_angle(share: Floats) -> Floats:
    """Makes the noise of a share about the same near 0 and 1 as in the middle."""
    return np.arcsin(np.sqrt(0.02 + 0.96 * np.clip(share, 0, 1.01)))


def describe(subjects: Sequence[Subject], n_witnesses: Floats) -> tuple[Floats, dict[str, Floats]]:
    """What is known of each model before any score, and how hard each effect is shrunk."""
    size = np.log10([subject.parameters for subject in subjects]) - 10.5
    active = np.log10([subject.active_parameters for subject in subjects]) - 10.5
    year = np.nan_to_num(np.array([subject.year for subject in subjects]) - 2025)
    sparsity = np.nan_to_num(size - active, nan=0.0)
    # A recent giant whose active size is unknown is surely a mixture of experts.
    sparsity[np.isnan(active) & (size > 0.8) & (year > 0)] = 1.2
    makers = sorted({subject.maker for subject in subjects})
    coder = np.array([float(subject.is_coder) for subject in subjects])
    # Models that few have cared to test are weaker than their size and date suggest.
    attention = np.log1p(n_witnesses) - 1
    trends = [size, size**2, sparsity, np.maximum(year, -2), coder, attention]
    made_by = [np.array([float(s.maker == maker) for s in subjects]) for maker in makers]
    features = np.column_stack([np.ones_like(size), *trends, *made_by])
    features[np.isnan(size)] = 0

    def shrink(trends: list[float]) -> Floats:
        return np.array([1e-6, *trends, *[MODELS_TO_TRUST_A_MAKER] * len(makers)])

    free, barred = 0.5, 1e9
    return features, {
        "overall": shrink([free] * 6),
        "bent": shrink([free] * 5 + [barred]),
        "maker": shrink([free, barred, barred, 60, barred, barred]),
    }


class Scale:
    def __init__(
        self,
        scores: Sequence[Score],
        benchmarks: Mapping[str, Benchmark],
        subjects: Mapping[str, Subject],
    ) -> None:
        self.subjects = [subjects[key] for key in sorted({score.subject for score in scores})]
        self.benchmarks = [benchmarks[key] for key in sorted({score.benchmark for score in scores})]
        self.traits = ["overall", *BENTS, *sorted({b.family for b in self.benchmarks})]
        self.rows = {subject.id: i for i, subject in enumerate(self.subjects)}
        self.columns = {benchmark.id: i for i, benchmark in enumerate(self.benchmarks)}
        self.who = np.array([self.rows[score.subject] for score in scores])
        self.what = np.array([self.columns[score.benchmark] for score in scores])
        self.floor = np.array([(b.chance or 0) / 100 for b in self.benchmarks])
        self.seen = to_angle(self._to_shares(np.array([score.value for score in scores])))
        self.loading = np.array([self.load(b.areas, b.family) for b in self.benchmarks])[self.what]
        self.is_open = np.array([not subject.is_landmark for subject in self.subjects])
        witnesses = {(s.subject, benchmarks[s.benchmark].family) for s in scores}
        self.n_witnesses = Counter(subject for subject, family in witnesses if family != "maker")
        self.features, self.shrinkage = describe(
            self.subjects, np.array([float(self.n_witnesses[s.id]) for s in self.subjects])
        )

        self.curves = np.tile(USUAL_CURVE, (len(self.benchmarks), 1))
        self.noise = np.full(len(self.benchmarks), 3 * USUAL_NOISE)
        self.trust = np.ones(len(scores))
        self.prior_precision = np.linalg.inv(self._prior_covariance())
        self.expected = np.zeros((len(self.subjects), len(self.traits)))
        self.mean = self.expected.copy()
        self.covariance = np.zeros((*self.mean.shape, len(self.traits)))
        self.mean[:, 0] = np.nan_to_num(0.8 * self.features[:, 1] + 0.6 * self.features[:, 4])
        self.mean[~self.is_open, 0] = 1
        for _ in range(5):
            self._fit_curves()
        for _ in range(N_ROUNDS):
            self._fit_traits()
            self._fit_expectations()
            self._fit_curves()

        low, high = (self._cautious(key, ["general"])[0] for key in ANCHORS)
        low_points, high_points = ANCHORS.values()
        self.points_per_unit = float((high_points - low_points) / (high - low))
        self.points_at_zero = float(low_points - low * self.points_per_unit)

    def _prior_covariance(self) -> Floats:
        spreads = {"overall": OVERALL_SD} | WIDER_FAMILY_SD | dict.fromkeys(BENTS, BENT_SD)
        prior = np.diag([spreads.get(trait, FAMILY_SD) ** 2 for trait in self.traits])
        i, j = self.traits.index("coding"), self.traits.index("agents")
        prior[i, j] = prior[j, i] = CODING_AGENTS_CORRELATION * BENT_SD**2
        return prior

    def _to_shares(self, values: Floats) -> Floats:
        shares = values / 100
        for i, benchmark in enumerate(self.benchmarks):
            if benchmark.chance is None:
                own = values[self.what == i]
                shares[self.what == i] = np.interp(own, (own.min(), own.max()), RATING_RANGE)
        return shares

    def load(self, areas: Sequence[str], family: str | None = None) -> Floats:
        """How much of each trait shows in work of these areas."""
        loading = np.array([float(trait in ("overall", family)) for trait in self.traits])
        for area in areas:
            if area in BENTS:
                loading[self.traits.index(area)] = 1 / len(areas)
        return loading

    def _predict(self, ability: Floats) -> tuple[Floats, Floats, Floats]:
        """Each score's angle, and its derivatives by the ability and by the curve."""
        offset, log_slope, ceiling = self.curves[self.what].T
        floor, slope = self.floor[self.what], np.exp(log_slope)
        rise = 1 / (1 + np.exp(-offset - slope * ability))
        angle = to_angle(floor + (ceiling - floor) * rise)
        by_share = 0.96 / np.sin(2 * angle)
        by_offset = by_share * (ceiling - floor) * rise * (1 - rise)
        by_curve = np.column_stack([by_offset, by_offset * slope * ability, by_share * rise])
        return angle, by_offset * slope, by_curve

    def _abilities(self) -> Floats:
        return np.asarray((self.mean[self.who] * self.loading).sum(axis=1))

    def _fit_traits(self) -> None:
        precision = np.tile(self.prior_precision, (len(self.subjects), 1, 1))
        precision[~self.is_open, 0, 0] = LANDMARK_SD**-2
        pull = np.einsum("mij,mj->mi", precision, self.expected - self.mean)

        angle, by_ability, _ = self._predict(self._abilities())
        weight = self.trust / self.noise[self.what] ** 2
        gradient = self.loading * by_ability[:, None]
        starts = np.flatnonzero(np.diff(self.who, prepend=-1))
        weighted = gradient * weight[:, None]
        precision += np.add.reduceat(weighted[:, :, None] * gradient[:, None, :], starts)
        pull += np.add.reduceat(weighted * (self.seen - angle)[:, None], starts)
        self.covariance = np.linalg.inv(precision)
        self.mean += np.clip(np.einsum("mij,mj->mi", self.covariance, pull), -0.5, 0.5)

    def _fit_expectations(self) -> None:
        features = self.features[self.is_open]
        for i, trait in enumerate(self.traits):
            if trait in ("overall", "maker", *BENTS):
                shrinkage = self.shrinkage.get(trait, self.shrinkage["bent"])
                normal = features.T @ features + np.diag(shrinkage)
                effects = np.linalg.solve(normal, features.T @ self.mean[self.is_open, i])
                self.expected[:, i] = self.features @ effects
        # Whatever goes with overall ability is the curves' business, and no trait of its own.
        line = np.column_stack([features[:, 0], self.mean[self.is_open, 0]])
        others = self.expected[self.is_open, 1:]
        self.expected[self.is_open, 1:] -= line @ np.linalg.lstsq(line, others, rcond=None)[0]

        centre, unit = self.mean[:, 0].mean(), self.mean[:, 0].std()
        for traits in (self.mean, self.expected):
            traits[:, 0] = (traits[:, 0] - centre) / unit
        self.curves[:, 0] += np.exp(self.curves[:, 1]) * centre
        self.curves[:, 1] += np.log(unit)

    def _fit_curves(self) -> None:
        ability = self._abilities()
        doubt = np.einsum("ni,nij,nj->n", self.loading, self.covariance[self.who], self.loading)
        weight = self.trust / self.noise[self.what] ** 2
        normal = np.tile(np.diag(CURVE_SD**-2), (len(self.benchmarks), 1, 1))
        pull = (USUAL_CURVE - self.curves) / CURVE_SD**2
        squares = np.zeros_like(ability)
        for node, share in zip(NODES, NODE_WEIGHTS, strict=True):
            angle, _, by_curve = self._predict(ability + node * np.sqrt(doubt))
            weighted = by_curve * (share * weight)[:, None]
            np.add.at(normal, self.what, weighted[:, :, None] * by_curve[:, None, :])
            np.add.at(pull, self.what, weighted * (self.seen - angle)[:, None])
            squares += share * (self.seen - angle) ** 2
        step = np.linalg.solve(normal, pull[:, :, None])[:, :, 0]
        self.curves += step / np.maximum(1, 2 * np.abs(step).max(axis=1, keepdims=True))
        self.curves[:, 2] = np.minimum(self.curves[:, 2], 1)
        self.noise = np.sqrt(
            (
                np.bincount(self.what, self.trust * squares)
                + SCORES_TO_TRUST_A_NOISE * USUAL_NOISE**2
            )
            / (np.bincount(self.what) + SCORES_TO_TRUST_A_NOISE)
        )
        self.trust = (TAIL_DEGREES + 1) / (TAIL_DEGREES + squares / self.noise[self.what] ** 2)

    def _cautious(self, subject: str, areas: Sequence[str]) -> tuple[float, float]:
        row, loading = self.rows[subject], self.load(areas)
        sd = float(np.sqrt(loading @ self.covariance[row] @ loading))
        caution = CAUTION if self.n_witnesses[subject] else CAUTION_IF_UNCHECKED
        return float(self.mean[row] @ loading) - caution * sd, sd

    def points(self, subject: str, areas: Sequence[str]) -> tuple[float, float]:
        """A model's ability in these areas, and its standard deviation."""
        ability, sd = self._cautious(subject, areas)
        points = self.points_at_zero + self.points_per_unit * ability
        if points < TOY_POINTS:
            points = TOY_POINTS * float(np.exp(points / TOY_POINTS - 1))
        return points, self.points_per_unit * sd

    def points_of_score(self, benchmark: str, percent: float) -> float:
        """The ability that a percentage stands for."""
        column = self.columns[benchmark]
        offset, log_slope, ceiling = self.curves[column]
        rise = (percent / 100 - self.floor[column]) / (ceiling - self.floor[column])
        ability = (np.log(rise / (1 - rise)) - offset) / np.exp(log_slope)
        return float(self.points_at_zero + self.points_per_unit * ability)

    def score_of_points(self, benchmark: str, points: float) -> float:
        column = self.columns[benchmark]
        offset, log_slope, ceiling = self.curves[column]
        ability = (points - self.points_at_zero) / self.points_per_unit
        rise = 1 / (1 + np.exp(-offset - np.exp(log_slope) * ability))
        return float(100 * (self.floor[column] + (ceiling - self.floor[column]) * rise))
