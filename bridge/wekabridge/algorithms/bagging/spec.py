from dataclasses import dataclass
from typing import ClassVar

from wekabridge.specs import CLASSIFIER_FLAGS, Scheme, Spec, option, scheme_option


@dataclass(frozen=True, kw_only=True)
class BagsSpec(Spec):
    """The options that RandomForest shares with Bagging."""

    class_kinds = ("nominal", "numeric")
    takes_seed = True
    cosmetic: ClassVar = {"-num-slots": 1, "-store-out-of-bag-predictions": 0}
    unsupported = ("-output-out-of-bag-complexity-statistics",)

    bag_percent: int = option(
        "-P", 100, valid=lambda percent: 0 <= percent <= 100, expects="an integer from 0 to 100"
    )
    out_of_bag: bool = option("-O", False)
    print_members: bool = option("-print", False)
    seed: int = option("-S", 1, expects="an integer")


def iterations_option(default: int) -> int:
    return option("-I", default, valid=lambda count: count >= 0, expects="an integer from 0")


@dataclass(frozen=True, kw_only=True)
class BaggingSpec(BagsSpec):
    class_name = "weka.classifiers.meta.Bagging"
    listing = (
        "-P=100 -O -store-out-of-bag-predictions -represent-copies-using-weights -print -S=1 "
        f"-num-slots=1 -I=10 -W=REPTree {CLASSIFIER_FLAGS} --"
    )
    attribute_kinds = ("numeric", "nominal", "date", "string", "relational")
    cosmetic: ClassVar = {
        flag: count
        for flag, count in (Spec.cosmetic | BagsSpec.cosmetic).items()
        if flag != "-batch-size"
    }

    iterations: int = iterations_option(10)
    copies_as_weights: bool = option("-represent-copies-using-weights", False)
    # It changes no result, and shows in the text of the model.
    batch_size: str = option("-batch-size", "")
    classifier: Scheme = scheme_option(
        "-W", "weka.classifiers.trees.REPTree", "classifier", is_base=True
    )
