"""What a log or a command line says was run, and what came of it."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from wekabridge.specs import Scheme
from wekabridge.studies.verify.printed import Printed

Tab: TypeAlias = Literal["Classify", "Select attributes", "Cluster", "Associate"]


@dataclass(frozen=True)
class Record:
    """One run. What the record does not say is None, or empty.

    ``scheme`` is the classifier, evaluator, clusterer or associator. With no ``folds``, ``split``
    or ``has_test_file``, the run was tested on its training data.
    """

    scheme: Scheme
    tab: Tab
    search: Scheme | None = None
    folds: int | None = None
    split: float | None = None
    has_test_file: bool = False
    test_rows: int | None = None
    seed: int | None = None
    preserve_order: bool = False
    #: A matrix as text, or else the file that a command line names.
    costs: str | None = None
    cost_file: str | None = None
    #: Counts from 1, and -1 is the last column.
    class_number: int | None = None
    classes_to_clusters: bool = False
    relation: str | None = None
    instances: int | None = None
    attributes: int | None = None
    #: The attributes' names and those hidden from a clusterer, each on a line if the paste allows.
    names: str = ""
    ignored: str = ""
    #: The release that the layout points to, if that is an old one.
    old_release: str | None = None
    model: str = ""
    #: The results of the test, and those that a command line also gives for its training data.
    printed: Printed = field(default_factory=Printed)
    on_training: Printed = field(default_factory=Printed)
    #: The parts of the record that cannot be repeated, each with the reason.
    passed_over: tuple[str, ...] = ()

    @property
    def is_shuffled(self) -> bool:
        return bool(self.folds or self.split)

    @property
    def has_results(self) -> bool:
        return bool(self.printed.figures or self.on_training.figures)


def tab_of(scheme: Scheme) -> Tab:
    if ".attributeSelection." in scheme.name:
        return "Select attributes"
    if ".clusterers." in scheme.name:
        return "Cluster"
    return "Associate" if ".associations." in scheme.name else "Classify"
