from wekabridge.algorithms.discretize.parameters import MOST_DECIMALS, DiscretizeParameters
from wekabridge.java.filters import columns_of
from wekabridge.java.objects import JavaObject, floats
from wekabridge.results.filter_parameters import NUMBERS


def read(fitted: JavaObject) -> DiscretizeParameters | None:
    precision = max(int(fitted.getBinRangePrecision()), 0)
    if fitted.getSpreadAttributeWeight() or precision > MOST_DECIMALS:
        return None
    columns = columns_of(fitted, NUMBERS, "m_DiscretizeCols")
    cuts = tuple(floats(fitted.getCutPoints(column) or []) for column in columns.tolist())
    return DiscretizeParameters(
        columns, cuts, bool(fitted.getMakeBinary()), bool(fitted.getUseBinNumbers()), precision
    )
