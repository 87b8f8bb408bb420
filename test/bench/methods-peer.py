"""Times scikit-learn at Polate's settings: methods-peer.py MODEL KNOWN.csv TEST.csv RUNS prints {ms, error}."""

import json
import sys
import time
import warnings

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.neural_network import MLPRegressor


def network(batch: int, seed: int) -> MLPRegressor:
    return MLPRegressor(
        hidden_layer_sizes=(64, 64),
        batch_size=batch,
        learning_rate_init=0.01,
        max_iter=100,
        n_iter_no_change=100,
        alpha=0,
        random_state=seed,
    )


MODELS = {
    "gp": lambda seed: GaussianProcessRegressor(ConstantKernel() * RBF() + WhiteKernel(0.05)),
    "forest": lambda seed: RandomForestRegressor(100, random_state=seed),
    "mlp, batch 32": lambda seed: network(32, seed),
    "mlp, batch 200": lambda seed: network(200, seed),
}

warnings.simplefilter("ignore")
name, known, test, runs = sys.argv[1:]
known, test = (np.loadtxt(path, delimiter=",", skiprows=1) for path in (known, test))
mean, deviation = known.mean(0), known.std(0)
known, test = (known - mean) / deviation, (test - mean) / deviation
times, errors = [], []
for seed in range(int(runs)):
    start = time.perf_counter()
    model = MODELS[name](seed).fit(known[:, :-1], known[:, -1])
    values = model.predict(test[:, :-1], return_std=True)[0] if name == "gp" else model.predict(test[:, :-1])
    times.append(1000 * (time.perf_counter() - start))
    errors.append(deviation[-1] * np.sqrt(np.mean((values - test[:, -1]) ** 2)))
print(json.dumps({"ms": np.median(times), "error": np.mean(errors)}))
