"""A matrix in a few characters."""

import hashlib

import numpy as np


def digests_of(names, matrix):
    """Weights are compared to six decimals, which no processor's rounding reaches."""
    cells = matrix.tocoo()
    order = np.lexsort(cells.coords)
    numbers = np.array([cells.row, cells.col, np.round(cells.data * 1e6)], "<i8")[:, order]
    return {
        "shape": list(matrix.shape),
        "names": hashlib.sha256("\n".join(names).encode()).hexdigest(),
        "matrix": hashlib.sha256(numbers.tobytes()).hexdigest(),
    }
