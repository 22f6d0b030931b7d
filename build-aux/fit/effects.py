# SPDX-License-Identifier: GPL-3.0-or-later
"""The statistical model: which effects there are, and how far each is expected to reach.

A measurement's time is the sum of the engine's terms, each times a factor. The logarithm of a
factor is a sum of effects, one for each thing that the run shares with others: its backend, its
generation, its model's family and so on. Each effect is shrunk toward 0, so a generation with few
measurements stays close to its lineage. No effect belongs to one card or chip: those learnt who
had measured it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Terms = tuple[str, ...]

# Bytes at the full speed of a bus. These are never scaled, so no estimate can pass that speed.
BUS = ("weight_bus", "cache_bus", "host_bus", "draft_bus")
READS = ("weight_read", "expert_read")
UNPACK = ("unpack",)
LAYERS = ("layer", "expert_layer", "recurrent_layer")
LATENCIES = ("token", "sampling", *LAYERS, "unfused_layer", "batch_layer", "draft_step")
ATTENTION = ("attention", "attention_vector")
CONTEXT = ("cache_read", *ATTENTION, "unfused_scores")
BATCHES = ("small_batch", "large_batch", "batch_experts", "sequence", "batch_state", "arrivals")
DECODE = (
    *READS, *UNPACK, *LATENCIES, *CONTEXT, *BATCHES, "batch_expert_read", "cache_unpack", "state",
)  # fmt: skip
PRODUCTS = ("prompt_matrix", "prompt_vector", "prompt_experts")
PROMPT_CONTEXT = ("prompt_attention", "prompt_softmax", "prompt_scores")
PROMPT_EXPERTS = ("prompt_experts", "prompt_expert_layer")
PROMPT = (
    *PRODUCTS, *PROMPT_CONTEXT, "prompt_weights", "prompt_activations", "prompt_layer",
    "prompt_expert_layer", "prompt_recurrence", "prompt_request",
)  # fmt: skip
LINKS = ("hop", "fabric_wait", "pcie_wait", "reduce_bytes")
HOST = (
    "host_read",
    "host_stream",
    "host_compute",
    "host_attention",
    "host_batch",
    "host_state",
    "host_layer",
    "host_turn",
)
PROMPT_HOST = ("prompt_host", "prompt_host_attention")
WHOLE_STEP = (*BUS, *DECODE)

# Terms that count bytes cannot be far from their ideal; the others start from rough guesses.
COUNTED = ("batch_expert_read", "cache_unpack", "state", "prompt_weights", "prompt_upload")
ON_CARD = tuple(term for term in (*DECODE, *PROMPT) if term not in COUNTED)


@dataclass(frozen=True)
class Effect:
    """One number for each value of `keys`, added to the log factors of `terms`."""

    keys: tuple[str, ...]
    terms: Terms
    spread: float  # the prior's standard deviation
    per: str = ""  # a column that the number is multiplied by
    where: str = ""  # a condition on the runs that it applies to

    @property
    def is_nuisance(self) -> bool:
        """Whether it describes the measuring, not the hardware, and so is not shipped."""
        return self.keys[0] in ("source", "era", "harness") or self.per != ""


def effects_of(
    keys: str, *parts: tuple[Terms, float], per: str = "", where: str = ""
) -> list[Effect]:
    return [Effect(tuple(keys.split()), terms, spread, per, where) for terms, spread in parts]


def each(terms: Terms, spread: float) -> list[tuple[Terms, float]]:
    return [((term,), spread) for term in terms]


ALL_READS = (*READS, "cache_read")
EXPERT_LAYER = ("expert_layer",)

EFFECTS = (
    *effects_of("all", *each(COUNTED, 0.25), *each((*ON_CARD, *LINKS, "prompt_reduce"), 0.7)),
    *effects_of("all", *each((*HOST, *PROMPT_HOST), 0.5)),
    *effects_of("all fit", *each((*ON_CARD, *LINKS, "prompt_reduce"), 0.5), (("batch_expert_read",), 0.25)),
    *effects_of("all fit backend", *each(ON_CARD, 0.4), (ALL_READS, 0.6), (CONTEXT, 0.35)),
    *effects_of("runtime", (LATENCIES, 0.12), (BATCHES, 0.2), (PROMPT, 0.15)),
    *effects_of("runtime fit", (LATENCIES, 0.15), (READS, 0.25)),
    *effects_of(
        "lineage fit", (UNPACK, 0.4), (LATENCIES, 0.18), (CONTEXT, 0.5), (PROMPT, 0.12),
        (PROMPT_CONTEXT, 0.8), (PROMPT_EXPERTS, 0.4),
    ),
    *effects_of(
        "lineage fit backend", (ALL_READS, 0.35), (UNPACK, 0.25), (LATENCIES, 0.12), (CONTEXT, 0.5),
        (EXPERT_LAYER, 0.3), (PROMPT, 0.1), (PROMPT_CONTEXT, 0.3),
    ),
    *effects_of("generation", (UNPACK, 0.5), (LATENCIES, 0.15), (PROMPT, 0.12), (PRODUCTS, 0.2)),
    *effects_of(
        "generation fit backend", (ALL_READS, 0.4), (UNPACK, 0.2), (EXPERT_LAYER, 0.3),
        (CONTEXT, 0.25), (BATCHES, 0.3), (PROMPT, 0.08), (PROMPT_EXPERTS, 0.35),
    ),
    *effects_of("memory", (ALL_READS, 0.4), (LATENCIES, 0.13), (PROMPT_EXPERTS, 0.5)),
    *effects_of("memory fit", (UNPACK, 0.3), (EXPERT_LAYER, 0.4), (CONTEXT, 0.3), (PROMPT, 0.1)),
    *effects_of("segment fit", (UNPACK, 0.2), (LATENCIES, 0.15), (PRODUCTS, 0.2)),
    *effects_of("family", (LAYERS, 0.2), (READS, 0.35), (CONTEXT, 0.2)),
    *effects_of("family fit", (LAYERS, 0.12), (CONTEXT, 0.2), (PROMPT, 0.09)),
    *effects_of("kernel fit", (READS, 0.15), (UNPACK, 0.4), (PRODUCTS, 0.3)),
    *effects_of("kernel fit backend", (READS, 0.3), (UNPACK, 0.25), (PRODUCTS, 0.2)),
    # Nearly all servers' prompts were read on one DGX Spark, whose FP8 and FP4 kernels were no
    # faster than its 16-bit ones. That must not become the rule for cards.
    *effects_of("memory fit", (PRODUCTS, 1.5), where="fit == 'server' and memory == 'unified'"),
    *effects_of("source kernel", (PRODUCTS, 0.8), where="fit == 'server'"),
    # Prompts read on an unknown processor show how speed changes, but not how high it is.
    *effects_of("source", (PROMPT_HOST, 1.5), where="unknown_host == 1"),
    # Old builds were slower in their own ways, on each backend.
    *effects_of(
        "era backend", (DECODE, 0.1), (READS, 0.5), (UNPACK, 0.3), (LATENCIES, 0.5), (CONTEXT, 0.5),
        (BATCHES, 0.5), (LINKS, 0.5), (PROMPT, 0.25), (PRODUCTS, 0.3), (PROMPT_CONTEXT, 0.5),
    ),
    *effects_of("era generation backend", (DECODE, 0.05), (LATENCIES, 0.13), (PROMPT, 0.1)),
    # Software gets faster, and most of all for a new kind of layer.
    *effects_of(
        "all fit", (LATENCIES, 0.2), (("recurrent_layer",), 1), (EXPERT_LAYER, 0.8), (READS, 0.3),
        (PROMPT, 0.3), (PROMPT_EXPERTS, 0.5), per="age",
    ),
    *effects_of("harness", (("token", "sampling"), 0.7), (("prompt_request",), 1), (PROMPT, 0.1)),
    # One person's runs share a host and a build, and one sweep shares a file, so each of them
    # tells less than an independent run would.
    *effects_of(
        "source", (WHOLE_STEP, 0.03), (LATENCIES, 0.1), (HOST, 0.3), (LINKS, 0.3), (BATCHES, 0.25),
        (PROMPT, 0.08), (PROMPT_EXPERTS, 0.3), (("prompt_upload", "prompt_reduce", *PROMPT_HOST), 0.6),
    ),
    *effects_of(
        "source card backend", (WHOLE_STEP, 0.015), (LATENCIES, 0.12), (CONTEXT, 0.2), (PROMPT, 0.05)
    ),
    *effects_of(
        "source card backend model kernel", ((*WHOLE_STEP, *HOST), 0.02), (LATENCIES, 0.07),
        (PROMPT, 0.05),
    ),
)  # fmt: skip

# The scatter of one row, in log units.
DECODE_NOISE = 0.03
PREFILL_NOISE = 0.08
NOISE_OF_KIND = {"old": 2.0, "other": 1.5, "server": 2.0, "batch": 2.0, "speculation": 2.0}
NOISE_OF_UNKNOWN_HOST = 10.0


def noise_of(rows: pd.DataFrame) -> NDArray[np.float64]:
    by_phase = np.where(rows.phase == "prefill", PREFILL_NOISE, DECODE_NOISE)
    by_kind = rows.kind.map(NOISE_OF_KIND).fillna(1)
    scale = np.where(rows.unknown_host == 1, NOISE_OF_UNKNOWN_HOST, by_kind)
    return np.asarray(by_phase * scale, dtype=np.float64)
