import numpy as np

from wekabridge.algorithms.j48.parameters import (
    EACH_LABEL,
    LEAF,
    ONE_LABEL,
    THRESHOLD,
    J48Parameters,
)
from wekabridge.java.objects import JavaObject, field, floats


def read(classifier: JavaObject) -> J48Parameters:
    root, is_binary = field(classifier, "m_root"), bool(classifier.getBinarySplits())
    header, nodes = field(root, "m_train"), [root]
    tests, cuts, class_weights, branch_weights = [], [], [], []
    for node in nodes:
        split = field(node, "m_localModel")
        table = split.distribution()
        class_weights.append([*floats(field(table, "m_perClass")), table.total()])
        kind, position, branches, cut = LEAF, 0, 0, 0.0
        if not field(node, "m_isLeaf"):
            column, branches = int(split.attIndex()), int(split.numSubsets())
            position, kind = column - (column > header.classIndex()), THRESHOLD
            if header.attribute(column).isNominal():
                kind = ONE_LABEL if is_binary else EACH_LABEL
            cut = 0.0 if kind == EACH_LABEL else float(field(split, "m_splitPoint"))
            nodes += field(node, "m_sons")
            totals = floats(field(table, "m_perBag"))
            branch_weights += np.column_stack([floats(table.matrix()), totals]).tolist()
        tests.append((kind, position, branches, bool(field(node, "m_isEmpty"))))
        cuts.append(cut)
    kinds, attributes, branch_counts, empty = np.array(tests, dtype=np.int64).T.copy()
    return J48Parameters(
        kinds,
        attributes,
        np.array(cuts),
        branch_counts,
        empty,
        np.array(class_weights),
        np.array([class_weights[0], *branch_weights]),
        pruned=not classifier.getUnpruned(),
        binary_splits=is_binary,
        laplace=bool(classifier.getUseLaplace()),
    )
