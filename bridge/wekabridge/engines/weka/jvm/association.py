"""The Associate tab."""

import time
from collections.abc import Iterator

from weka.associations import AssociationRule, Associator, Item
from weka.core.dataset import Instances

from wekabridge.engines.weka.jvm import classes, runtime, schemes
from wekabridge.errors import TrainingError
from wekabridge.java.instances import to_instances
from wekabridge.java.objects import JavaObject, is_a, reported_as
from wekabridge.results.associations import Associations, Rule
from wekabridge.specs import Scheme
from wekabridge_arff import Dataset


def associate(data: Dataset, scheme: Scheme) -> Associations:
    started = time.perf_counter()
    scheme, untrained = schemes.configured(scheme, classes.ASSOCIATOR)
    associator, table = Associator(jobject=untrained), Instances(to_instances(data))
    table.no_class()
    with reported_as(TrainingError, f"{scheme.short_name} cannot find rules in this data"):
        associator.build_associations(table)
        model, rules = str(associator), _rules(associator)
    provenance = runtime.provenance(data, {"associator": str(scheme)})
    return Associations(model, rules, time.perf_counter() - started, provenance)


def _rules(associator: Associator) -> tuple[Rule, ...] | None:
    miner = associator.jobject
    while is_a(miner, "weka.associations.FilteredAssociator"):
        miner = miner.getAssociator()
    if is_a(miner, "weka.associations.Apriori") and miner.getCar():
        return tuple(_class_rules(miner))
    if not associator.can_produce_rules():
        return None
    return tuple(map(_rule, associator.association_rules()))


def _class_rules(apriori: JavaObject) -> Iterator[Rule]:
    """Apriori's own list of rules fails under -A, so read its item sets."""
    others, target = apriori.getInstancesNoClass(), apriori.getInstancesOnlyClass()
    class_counts = target.attributeStats(0).nominalCounts
    for premise, consequence, confidence in zip(*apriori.getAllTheRules()[:3], strict=True):
        yield Rule(
            _items(premise, others),
            _items(consequence, target),
            int(premise.support()),
            int(class_counts[consequence.itemAt(0)]),
            int(consequence.support()),
            {"confidence": float(confidence)},
        )


def _items(item_set: JavaObject, header: JavaObject) -> tuple[str, ...]:
    chosen = ((header.attribute(i), code) for i, code in enumerate(item_set.items()) if code >= 0)
    return tuple(f"{attribute.name()}={attribute.value(code)}" for attribute, code in chosen)


def _rule(rule: AssociationRule) -> Rule:
    names = (name.lower() for name in rule.metric_names)
    return Rule(
        tuple(map(_item, rule.premise)),
        tuple(map(_item, rule.consequence)),
        int(rule.premise_support),
        int(rule.consequence_support),
        int(rule.total_support),
        dict(zip(names, rule.metric_values.tolist(), strict=True)),
    )


def _item(item: Item) -> str:
    return f"{item.attribute.name}{item.comparison}{item.item_value}"
