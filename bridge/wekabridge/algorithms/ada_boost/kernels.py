from wekabridge.numerics import Floats
from wekabridge.numerics.compile import kernel
from wekabridge.numerics.java_math import MathCode, exp_of_one


@kernel
def exponentiate(math: MathCode, scores: Floats) -> None:
    for row in range(scores.shape[0]):
        for label in range(scores.shape[1]):
            scores[row, label] = exp_of_one(math, scores[row, label])
