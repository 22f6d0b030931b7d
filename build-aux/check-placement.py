#!/usr/bin/env python3
"""Starts a real llama-server with each printed command, and compares its placement with ours.

usage: check-placement.py TPSCALC_CLI LLAMA_SERVER

The server needs the Vulkan backend; its first device stands in for every card, so Mesa's software
driver will do. The models are made here, with zero weights. The server listens on loopback only.
"""

import json
import math
import os
import re
import shlex
import socket
import struct
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

MIB = 1024**2
HIDDEN, HEADS, KV_HEADS, FFN, LAYERS, EXPERTS, VOCAB = 512, 8, 4, 2048, 24, 8, 8192
F32, Q8_0 = 0, 8
ALIGNMENT = 32
START_LIMIT_S = 120
OVERHEAD_MIB = 400  # what TpsCalc sets aside for a Vulkan driver; the log leaves it out

# A model, the MiB that each card has beyond its overhead, and the options of the estimate.
CASES = [
    ("dense", [600], ""),
    ("dense", [600], "--kv-type q8_0"),
    ("dense", [600], "--kv-type q4_0"),
    ("dense", [600], "--flash-attention off"),
    ("dense", [600], "--users 4"),
    ("dense", [130, 130], ""),
    ("dense", [200, 100], "--users 2 --kv-type q8_0"),
    ("dense", [120], "--offload auto"),
    ("dense", [90, 90], "--offload auto"),
    ("dense", [], ""),
    ("experts", [300], "--offload auto"),
    ("experts", [250, 250], "--offload auto"),
    ("experts", [300, 300], "--offload n-cpu-moe=12"),
    ("experts", [350, 350], "--offload auto --ram-gib 4"),
    ("experts", [360, 360, 220], ""),
]


def text(value: str) -> bytes:
    return struct.pack("<Q", len(value.encode())) + value.encode()


def entry(key: str, value: float | str | list[str] | list[int]) -> bytes:
    if isinstance(value, str):
        return text(key) + struct.pack("<I", 8) + text(value)
    if isinstance(value, int):
        return text(key) + struct.pack("<II", 4, value)
    if isinstance(value, float):
        return text(key) + struct.pack("<If", 6, value)
    items = [text(item) if isinstance(item, str) else struct.pack("<i", item) for item in value]
    item_type = 8 if isinstance(value[0], str) else 5
    return text(key) + struct.pack("<IIQ", 9, item_type, len(value)) + b"".join(items)


def list_tensors(has_experts: bool) -> dict[str, list[int]]:
    kv_width = HIDDEN // HEADS * KV_HEADS
    suffix, copies = ("_exps", [EXPERTS]) if has_experts else ("", [])
    layer = {
        "attn_norm": [HIDDEN],
        "attn_q": [HIDDEN, HIDDEN],
        "attn_k": [HIDDEN, kv_width],
        "attn_v": [HIDDEN, kv_width],
        "attn_output": [HIDDEN, HIDDEN],
        "ffn_norm": [HIDDEN],
        f"ffn_gate{suffix}": [HIDDEN, FFN, *copies],
        f"ffn_up{suffix}": [HIDDEN, FFN, *copies],
        f"ffn_down{suffix}": [FFN, HIDDEN, *copies],
    }
    if has_experts:
        layer["ffn_gate_inp"] = [HIDDEN, EXPERTS]
    return {"token_embd": [HIDDEN, VOCAB], "output_norm": [HIDDEN], "output": [HIDDEN, VOCAB]} | {
        f"blk.{index}.{name}": shape for index in range(LAYERS) for name, shape in layer.items()
    }


def write_model(path: Path, has_experts: bool) -> None:
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    token_types = [2, 3, 3] + [6] * 256 + [1] * (VOCAB - len(tokens))
    entries = [
        entry("general.architecture", "llama"),
        entry("general.file_type", 7),
        entry("llama.context_length", 32768),
        entry("llama.embedding_length", HIDDEN),
        entry("llama.block_count", LAYERS),
        entry("llama.feed_forward_length", FFN),
        entry("llama.attention.head_count", HEADS),
        entry("llama.attention.head_count_kv", KV_HEADS),
        entry("llama.attention.layer_norm_rms_epsilon", 1e-5),
        entry("llama.expert_count", EXPERTS if has_experts else 0),
        entry("llama.expert_used_count", 2 if has_experts else 0),
        entry("tokenizer.ggml.model", "llama"),
        entry("tokenizer.ggml.tokens", tokens + [f"w{i}" for i in range(len(tokens), VOCAB)]),
        entry("tokenizer.ggml.token_type", token_types),
    ]
    tensors = list_tensors(has_experts)
    header = b"GGUF" + struct.pack("<IQQ", 3, len(tensors), len(entries)) + b"".join(entries)
    offset = 0
    for name, shape in tensors.items():
        is_exact = len(shape) == 1 or name.endswith("_inp")
        header += text(f"{name}.weight") + struct.pack(f"<I{len(shape)}Q", len(shape), *shape)
        header += struct.pack("<IQ", F32 if is_exact else Q8_0, offset)
        offset += 4 * math.prod(shape) if is_exact else math.prod(shape) // 32 * 34
    with path.open("wb") as file:
        file.write(header)
        file.truncate(len(header) + -len(header) % ALIGNMENT + offset)


def run_cli(cli: str, folder: Path, *words: str) -> str:
    scratch = {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "LC_ALL": "C.UTF-8"}
    return subprocess.run(
        [cli, *words], env=scratch, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def add_card(cli: str, folder: Path, room_mib: int) -> str:
    name = f"Stand-in {room_mib}"
    if not (folder / name).exists():
        (folder / name).touch()
        memory = f"memory_gib={(room_mib + OVERHEAD_MIB) / 1024}"
        run_cli(cli, folder, "add", "card", name, "--set", memory, "--set", "bandwidth_gbs=500")
    return f"user.stand-in-{room_mib}"


def read_log_of_start(words: list[str], n_cards: int, log_path: Path) -> str | None:
    """None if the server never became ready."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = {key: value for key, value in os.environ.items() if not key.startswith("LLAMA_")}
    environment["GGML_VK_VISIBLE_DEVICES"] = ",".join("0" * n_cards)
    private = f"--host 127.0.0.1 --port {port} --offline --no-warmup --verbosity 4".split()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + START_LIMIT_S
    with (
        log_path.open("w") as log,
        subprocess.Popen(words + private, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            while server.poll() is None and time.monotonic() < deadline:
                try:
                    direct.open(f"http://127.0.0.1:{port}/health", timeout=5).close()
                    return log_path.read_text(errors="replace")
                except OSError:
                    time.sleep(0.5)
        finally:
            server.kill()
    print(log_path.read_text(errors="replace")[-2000:])
    return None


def buffers_mib(log: str, kind: str, device: str) -> float:
    """The log holds a trial load first, so each buffer's last size counts."""
    sizes = dict(re.findall(rf"({device}) +{kind} buffer size = +([\d.]+) MiB", log))
    return sum(float(size) for size in sizes.values())


def find_faults(estimate: dict[str, float], rooms_mib: list[int], log: str) -> list[str]:
    device = r"Vulkan\d" if rooms_mib else r"CPU\w*"
    slot = re.findall(r"n_ctx_seq += (\d+)", log)
    # Ours, the log's, and the share by which they may differ.
    figures = {
        "weights": (1024 * estimate["weights_gib"], buffers_mib(log, "model", device), 0.01),
        "cache": (1024 * estimate["kv_gib"], buffers_mib(log, "KV", r"\w+"), 0.01),
        "context": (estimate["context"], float(slot[-1]), 0),
    }
    faults = []
    for name, (ours, real, tolerance) in figures.items():
        print(f"    {name}: {ours:.1f}, logged {real:.1f}")
        if abs(ours - real) > tolerance * real:
            faults.append(name)
    for index, room_mib in enumerate(rooms_mib):
        held = sum(buffers_mib(log, kind, f"Vulkan{index}") for kind in ("model", "KV", "compute"))
        print(f"    card {index + 1}: holds {held:.1f} of {room_mib} MiB")
        if not 0 < held <= room_mib:
            faults.append(f"card {index + 1}")
    return faults


def check(cli: str, server: str, model: Path, rooms_mib: list[int], options: str) -> bool:
    folder = model.parent
    build = " + ".join(add_card(cli, folder, room) for room in rooms_mib) or "none"
    settings = f"--context 4k --reserve-gib 0 --format json {options}".split()
    estimate = json.loads(
        run_cli(cli, folder, "estimate", "--model", str(model), "--card", build, *settings)
    )
    print(f"{model.stem} on {rooms_mib} MiB {options}\n    {estimate['command']}")
    if estimate["command"] is None:
        return False
    flags = shlex.split(estimate["command"])[3:]
    words = [server, "--model", str(model), *flags]
    log = read_log_of_start(words, len(rooms_mib), folder / "server.log")
    faults = ["it did not start"] if log is None else find_faults(estimate, rooms_mib, log)
    print("    " + ("DISAGREES: " + ", ".join(faults) if faults else "agrees"))
    return not faults


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        models = {name: Path(scratch, f"{name}.gguf") for name in ("dense", "experts")}
        for name, path in models.items():
            write_model(path, name == "experts")
        agreed = sum(
            check(sys.argv[1], sys.argv[2], models[name], rooms_mib, options)
            for name, rooms_mib, options in CASES
        )
    print(f"{agreed} of {len(CASES)} agree")
    sys.exit(agreed != len(CASES))


if __name__ == "__main__":
    main()
