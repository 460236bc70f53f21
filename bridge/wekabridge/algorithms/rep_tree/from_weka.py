import numpy as np

from wekabridge.algorithms.random_tree.from_weka import WekaNodes
from wekabridge.algorithms.random_tree.tree import Tree, shown_places
from wekabridge.algorithms.rep_tree.parameters import REPTreeParameters
from wekabridge.algorithms.zero_r.from_weka import read as read_zero_r
from wekabridge.java.objects import JavaObject, field


def read(classifier: JavaObject) -> REPTreeParameters:
    decimals = shown_places(classifier.getNumDecimalPlaces())
    if (fallback := field(classifier, "m_zeroR")) is not None:
        return REPTreeParameters.of_zero_r(Tree.of_one_leaf(read_zero_r(fallback).priors), decimals)
    root = field(classifier, "m_Tree")
    nodes, header = WekaNodes(root), field(root, "m_Info")
    tree, width = nodes.tree(header, "m_ClassProbs", True), max(2, header.numClasses())
    grown, held_out = (nodes.rows(name, width)[0] for name in ("m_Distribution", "m_HoldOutDist"))
    if not header.classAttribute().isNominal():
        held_out = np.column_stack([nodes.numbers("m_HoldOutError"), held_out[:, 0]])
    is_leaf = tree.attributes < 0
    return REPTreeParameters(tree, grown[is_leaf], held_out[is_leaf], decimals)
