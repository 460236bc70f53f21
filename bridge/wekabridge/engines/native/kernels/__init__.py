"""The compiled arithmetic: arrays and scalars in, WEKA's bits out.

Nothing here may use fast-math, fuse a multiplication with an addition, or reorder a sum.
Hot loops index with unsigned integers, which spares numba its check for negative ones.
"""
