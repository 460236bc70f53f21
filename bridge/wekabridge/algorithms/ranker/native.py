"""Ranker, which orders attributes by their own scores."""

from typing import Any

import numpy as np

from wekabridge.algorithms.ranker.spec import RankerSpec
from wekabridge.errors import SpecError
from wekabridge.numerics.sort import sort_order
from wekabridge.training import AttributeEvaluator, Found, Search, Subset
from wekabridge.training.subsets import listed_start


class Ranker(Search[RankerSpec]):
    def find(self, evaluator: AttributeEvaluator[Any], predictors: Subset) -> Found:
        spec, ignored = self.spec, listed_start(self.spec.ignored, False, predictors)
        if len(set(ignored)) < len(ignored):
            raise SpecError(f"Ranker -P {spec.ignored} lists an attribute twice.")
        is_ranked = ~np.isin(predictors, ignored)
        columns, scores = np.array(predictors)[is_ranked], evaluator.scores()[is_ranked]
        order = sort_order(scores)[::-1]
        ranked = columns[order].tolist()
        if spec.count >= 0:
            kept = spec.count
        elif spec.threshold == RankerSpec.threshold:
            kept = len(ranked)
        else:
            kept = int(np.count_nonzero(scores > spec.threshold))
        ranking = tuple(zip(ranked, scores[order].tolist(), strict=True))
        return Found(tuple(ranked[:kept]), float("nan"), None, ranking)
