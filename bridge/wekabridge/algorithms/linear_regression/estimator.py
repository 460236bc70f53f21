from dataclasses import dataclass

from wekabridge.algorithms.linear_regression.spec import LinearRegressionSpec
from wekabridge.estimators.regressors import NativeRegressor


@dataclass(eq=False, repr=False, kw_only=True)
class LinearRegression(NativeRegressor):
    """WEKA's LinearRegression, which also chooses its attributes. ``print`` shows the equation.

    Parameters
    ----------
    selection
        How to choose attributes: 0 by the M5 method, 1 to keep all, 2 by a greedy search (``-S``).
    drop_collinear
        Whether to drop attributes that others nearly determine (False is ``-C``).
    ridge
        The penalty on the squares of the standardised coefficients (``-R``).
    decimals
        The decimal places of the printed equation (``-num-decimal-places``).
    engine, math, n_jobs
        As in :class:`ZeroR`.

    Examples
    --------
    >>> import wekabridge as wb
    >>> model = wb.LinearRegression().fit([[1, 5], [2, 5], [3, 5], [4, 5]], [3, 5, 7, 9])
    >>> model.predict([[10, 5]]).round(3).tolist()
    [21.0]
    """

    spec_type = LinearRegressionSpec
    why_weights_are_not_repeats = "LinearRegression counts rows when it chooses its attributes"

    selection: int = LinearRegressionSpec.selection
    drop_collinear: bool = LinearRegressionSpec.drop_collinear
    ridge: float = LinearRegressionSpec.ridge
    decimals: int = LinearRegressionSpec.decimals
