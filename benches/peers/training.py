"""One fit of V4b beside the same fit in PyTorch and in JAX, on one thread each.

Slantscope's time is that of its whole process. A peer's is that of its fit alone, with the words
already looked up, and without JAX's compiling. All are processor time, from a single run.
"""

import csv
import os
import re
import resource
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import Bench, beside

# The libraries size their thread pools as they load.
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1", JAX_PLATFORMS="cpu")

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

UNITS, EPOCHS, BATCH_SIZE = 128, 30, 32


@dataclass
class Corpus:
    table: NDArray[np.float32]
    sequences: list[list[int]]
    labels: NDArray[np.float32]

    def batches(self, multiple: int) -> Iterator[tuple[NDArray[Any], ...]]:
        """Tokens, lengths and labels, padded only to a `multiple` of steps."""
        random = np.random.default_rng(0)
        for _ in range(EPOCHS):
            order = random.permutation(len(self.sequences))
            for start in range(0, len(order), BATCH_SIZE):
                chosen = order[start : start + BATCH_SIZE]
                lengths = np.array([len(self.sequences[index]) for index in chosen])
                steps = -(-lengths.max() // multiple) * multiple
                tokens = np.zeros((len(chosen), steps), np.int64)
                for row, index in enumerate(chosen):
                    tokens[row, : lengths[row]] = self.sequences[index]
                yield tokens, lengths, self.labels[chosen]


def read(statements: Path, vectors: Path) -> Corpus:
    """Finds the tokens as src/statements/models/corpus.rs does."""
    with statements.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    texts = [re.findall(r"[^\W_]+(?:'[^\W_]+)*", r["text"].lower().replace("’", "'")) for r in rows]

    def parts(word: str) -> list[str]:
        return re.split(r"(n't$|'[^']*$)", word, maxsplit=1)[:2]

    wanted = {token for text in texts for word in text for token in [word, *parts(word)]}
    found: dict[str, list[str]] = {}
    with vectors.open(encoding="utf-8") as file:
        for line in file:
            word, _, values = line.partition(" ")
            if word.lower() in wanted and " " in values.strip():
                found.setdefault(word.lower(), values.split())
    places = {word: place for place, word in enumerate(found)}
    tokens = [[t for w in text for t in ([w] if w in places else parts(w))] for text in texts]
    sequences = [[places[token] for token in text if token in places] for text in tokens]
    labels = [row["label"] for row, sequence in zip(rows, sequences, strict=True) if sequence]
    table = np.array(list(found.values()), np.float32)
    return Corpus(table, list(filter(None, sequences)), np.array(labels, np.float32))


def pytorch_seconds(corpus: Corpus) -> float:
    import torch
    from torch import nn
    from torch.nn.utils import rnn

    torch.set_num_threads(1)
    torch.manual_seed(0)
    table = torch.from_numpy(corpus.table)
    lstm = nn.LSTM(table.shape[1], UNITS, batch_first=True, bidirectional=True)
    scorer, output, dropout = nn.Linear(2 * UNITS, 1), nn.Linear(2 * UNITS, 1), nn.Dropout(0.5)
    parameters = nn.ModuleList([lstm, scorer, output]).parameters()
    adam = torch.optim.Adam(parameters, eps=1e-7, fused=True)
    start = time.process_time()
    for batch in corpus.batches(1):
        tokens, lengths, labels = map(torch.from_numpy, batch)
        packed = rnn.pack_padded_sequence(table[tokens], lengths, True, enforce_sorted=False)
        packed = lstm(packed)[0]
        states = rnn.pad_packed_sequence(packed._replace(data=dropout(packed.data)), True)[0]
        is_padding = torch.arange(tokens.shape[1]) >= lengths[:, None]
        weights = scorer(states)[..., 0].tanh().masked_fill(is_padding, -torch.inf).softmax(1)
        logits = output(dropout((weights[:, None] @ states)[:, 0]))[:, 0]
        adam.zero_grad()
        torch.autograd.backward(nn.functional.binary_cross_entropy_with_logits(logits, labels))
        adam.step()
    return time.process_time() - start


def jax_seconds(corpus: Corpus) -> float:
    import jax
    import jax.numpy as jnp
    import optax

    def dropout(values: Any, key: Any) -> Any:
        return 2 * values * jax.random.bernoulli(key, 0.5, values.shape)

    def lstm(weights: Any, inputs: Any, mask: Any, backwards: bool) -> Any:
        def advance(state: Any, step: Any) -> Any:
            i, f, g, o = jnp.split(step[0] + state[0] @ weights["recurrent"], 4, axis=1)
            cell = (jax.nn.sigmoid(f) * state[1] + jax.nn.sigmoid(i) * jnp.tanh(g)) * step[1]
            hidden = jax.nn.sigmoid(o) * jnp.tanh(cell)
            return (hidden, cell), hidden

        zeros = jnp.zeros((inputs.shape[1], UNITS))
        steps = (dense(weights, inputs), mask)
        return jax.lax.scan(advance, (zeros, zeros), steps, reverse=backwards)[1]

    def dense(weights: Any, inputs: Any) -> Any:
        return inputs @ weights["weights"] + weights["bias"]

    def loss(network: Any, key: Any, tokens: Any, lengths: Any, labels: Any) -> Any:
        inputs = jnp.asarray(corpus.table)[tokens.T]
        mask = (jnp.arange(len(inputs))[:, None] < lengths)[..., None]
        halves = [lstm(network[side], inputs, mask, side == 1) for side in (0, 1)]
        keys = jax.random.split(key)
        states = dropout(jnp.concatenate(halves, axis=2), keys[0])
        weights = jax.nn.softmax(jnp.tanh(dense(network[2], states)), axis=0, where=mask)
        logits = dense(network[3], dropout((weights * states).sum(0), keys[1]))[:, 0]
        return optax.sigmoid_binary_cross_entropy(logits, labels).mean()

    def step(network: Any, moments: Any, key: Any, *batch: Any) -> Any:
        key, used = jax.random.split(key)
        updates, moments = adam.update(jax.grad(loss)(network, used, *batch), moments)
        return optax.apply_updates(network, updates), moments, key

    def layer(key: Any, inputs: int, outputs: int) -> Any:
        weights = jax.nn.initializers.glorot_uniform()(key, (inputs, outputs))
        return {"weights": weights, "bias": jnp.zeros(outputs)}

    keys = jax.random.split(jax.random.key(0), 7)
    network = [layer(key, corpus.table.shape[1], 4 * UNITS) for key in keys[:2]]
    for side, key in zip(network, keys[2:4], strict=True):
        side["recurrent"] = jax.nn.initializers.orthogonal()(key, (UNITS, 4 * UNITS))
    network += [layer(key, 2 * UNITS, 1) for key in keys[4:6]]
    adam, compiled = optax.adam(1e-3, eps=1e-7), jax.jit(step)
    state = (network, adam.init(network), keys[6])
    batches = list(corpus.batches(8))
    for batch in {batch[0].shape: batch for batch in batches}.values():
        jax.block_until_ready(compiled(*state, *batch))
    start = time.process_time()
    for batch in batches:
        state = compiled(*state, *batch)
    jax.block_until_ready(state)
    return time.process_time() - start


def slantscope_seconds(bench: Bench, statements: Path) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    options = ["--model", "V4b", "--out", f"{bench.scratch}/V4b", "--no-evaluation"]
    bench.run("train", statements, "--vectors", bench.text_vectors, *options)
    return spent() - start


def rows(bench: Bench) -> Iterator[list[str]]:
    statements = bench.data / "statements/workplace.csv"
    corpus, ours = read(statements, bench.text_vectors), slantscope_seconds(bench, statements)
    work = "One fit of V4b on one thread, in processor time"
    yield beside(work, 1000 * ours, "PyTorch", 1000 * pytorch_seconds(corpus))
    yield beside("The same", 1000 * ours, "JAX", 1000 * jax_seconds(corpus))
