from dataclasses import dataclass

from wekabridge.algorithms.linear_regression.spec import LinearRegressionSpec
from wekabridge.estimators.regressors import NativeRegressor


@dataclass(eq=False, repr=False, kw_only=True)
class LinearRegression(NativeRegressor):
    """WEKA's LinearRegression, which also chooses its attributes. ``print`` shows the equation.

    Examples
    --------
    >>> import wekabridge as wb
    >>> model = wb.LinearRegression().fit([[1, 5], [2, 5], [3, 5], [4, 5]], [3, 5, 7, 9])
    >>> model.predict([[10, 5]]).round(3).tolist()
    [21.0]

    Parameters
    ----------
    selection
        How to choose attributes: 0 for the M5 method, 1 to keep all, 2 for a greedy search (-S).
    drop_collinear
        Whether to drop attributes that others nearly determine (False is -C).
    ridge
        The penalty on the squares of the standardised coefficients (-R).
    decimals
        The decimal places of the printed equation (-num-decimal-places).
    engine
        "native", or "weka" for WEKA itself.
    math
        Whose ``exp`` and ``log`` to use: "platform" (the default), "x86" or "portable".
    n_jobs
        The most cores to use; all by default. Results do not depend on it.
    """

    spec_type = LinearRegressionSpec
    why_weights_are_not_repeats = "LinearRegression counts rows when it chooses its attributes"

    selection: int = LinearRegressionSpec.selection
    drop_collinear: bool = LinearRegressionSpec.drop_collinear
    ridge: float = LinearRegressionSpec.ridge
    decimals: int = LinearRegressionSpec.decimals
