"""Java's arithmetic, and the means of compiling kernels that keep its bits.

No kernel may use fast-math, fuse an inexact product with an addition, or reorder a sum. Hot loops
index with unsigned integers, which spares numba its check for negative ones.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
