"""What the processor that numba compiles for can do. No answer here changes a result."""

from functools import cache

import numba
from numba.core.codegen import get_host_cpu_features


@cache
def doubles_per_register() -> int:
    """Return 8 with AVX-512. Otherwise 4, which LLVM splits further where it must."""
    features = numba.config.CPU_FEATURES
    return 8 if "+avx512f" in (get_host_cpu_features() if features is None else features) else 4
