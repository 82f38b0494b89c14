"""Small symmetric positive definite systems, solved in place inside a kernel."""

import math
from typing import Any

from simgen.physics.jit import kernel


@kernel
def factor(matrix: Any, n: int) -> None:
    """Replace the lower triangle of `matrix[:n, :n]` by L, where LLᵀ was the matrix. The diagonal holds 1 / Lᵢᵢ."""
    for i in range(n):
        for j in range(i + 1):
            rest = matrix[i, j]
            for k in range(j):
                rest -= matrix[i, k] * matrix[j, k]
            matrix[i, j] = rest * matrix[j, j] if j < i else 1 / math.sqrt(rest)


@kernel
def solve_lower(factored: Any, x: Any, n: int) -> None:
    """Replace `x` by L⁻¹x."""
    for i in range(n):
        rest = x[i]
        for k in range(i):
            rest -= factored[i, k] * x[k]
        x[i] = rest * factored[i, i]


@kernel
def solve(factored: Any, x: Any, n: int) -> None:
    """Replace `x` by (LLᵀ)⁻¹x."""
    solve_lower(factored, x, n)
    for i in range(n - 1, -1, -1):
        rest = x[i]
        for k in range(i + 1, n):
            rest -= factored[k, i] * x[k]
        x[i] = rest * factored[i, i]
