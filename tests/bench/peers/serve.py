"""Runs the Python peers for peers.ts.

A line of JSON sets the job, or names the peer to run it: then the answer has its seconds and each run's last f.
"""

import functools
import json
import math
import os
import re
import sys
import time
from collections import namedtuple
from types import SimpleNamespace

import compiled
import jax
import jax.numpy as jnp
import numpy as np
import vectorized

Job = namedtuple("Job", "steps examined sigma features targets replicates shared_draws")
TARGET = 1e-8
generator = np.random.Generator(np.random.SFC64(1))


def last_f(step, random, state):
    return step.f(state[0]) if hasattr(step, "f") else step(random, *state)[1]


# A vectorized run cannot stop alone, so these two use each step's f to count the steps above a target.
def with_numpy(rule, job, starts, eps, second):
    random = SimpleNamespace(
        normal=generator.standard_normal, integers=lambda end, shape: generator.integers(0, end, shape)
    )
    state, step = rule(np, job, starts.T.copy(), eps, second)
    above = np.zeros(len(eps), int)
    for is_examined in job.examined[:-1]:
        if is_examined:
            above += step.f(state[0]) > TARGET
        state, f = step(random, *state)
        if f is not None:
            above += f > TARGET
    return last_f(step, random, state), above


def with_jax(rule, job, starts, eps, second):
    def drawing(key):
        return SimpleNamespace(
            normal=lambda shape: jax.random.normal(key, shape),
            integers=lambda end, shape: jax.random.randint(key, shape, 0, end, jnp.int32),
        )

    def advance(carried, given):
        (before, above), (key, is_examined) = carried, given
        state, f = step(drawing(key), *before)
        if f is None:
            f = jax.lax.cond(is_examined, step.f, lambda _: jnp.zeros_like(eps), before[0])
        return (state, above + (f > TARGET)), None

    state, step = rule(jnp, job, starts.T, eps, second)
    keys = jax.random.split(jax.random.key(1), job.steps)
    (state, above), _ = jax.lax.scan(advance, (state, jnp.zeros(len(eps), int)), (keys, job.examined[:-1]))
    return last_f(step, drawing(keys[0]), state), above


def peers_for(given):
    name = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), given["rule"])
    runs = [np.array(given[column], float) for column in ("starts", "stepSizes", "others")]
    features = np.array(given["features"], float).reshape(-1, given["columns"])
    job = Job(
        given["steps"],
        np.array(given["examined"], bool),
        float(given["sigma"]),
        features,
        np.array(given["targets"], float),
        given["replicates"],
        given["sharedDraws"],
    )
    every_run = compiled.every_run_sharing if job.shared_draws else compiled.every_run
    traced = jax.jit(functools.partial(with_jax, getattr(vectorized, name), job))
    return {
        "NumPy": lambda: with_numpy(getattr(vectorized, name), job, *runs)[0],
        "JAX": lambda: np.asarray(traced(*runs)[0]),
        "Numba": lambda: every_run(getattr(compiled, name), job, generator, *runs),
    }


def main():
    # XLA sizes its thread pool by the cores that it may use.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    jax.config.update("jax_enable_x64", True)
    np.seterr(over="ignore", invalid="ignore")
    peers = {}
    for line in sys.stdin:
        request = json.loads(line)
        if isinstance(request, dict):
            peers = peers_for(request)
            continue
        start = time.perf_counter()
        finals = peers[request]()
        seconds = time.perf_counter() - start
        written = [f if math.isfinite(f) else None for f in finals.tolist()]
        print(json.dumps({"seconds": seconds, "finals": written}), flush=True)


main()
