"""WEKA's own Experimenter, for the tests and the benchmark of ``compare``."""

import jpype
import numpy as np

from wekabridge.java.objects import field, java


def run_experiment(files, classifiers, repeats, folds, positive=0):
    """Return the Run tab's results in full, and as it saves them, with six decimals.

    Each file's class is its last column.
    """
    producer = java("weka.experiment.CrossValidationResultProducer")()
    producer.setNumFolds(folds)
    first = java("weka.core.converters.ConverterUtils$DataSource").read(str(files[0]))
    if first.attribute(first.numAttributes() - 1).isNominal():
        evaluator = java("weka.experiment.ClassifierSplitEvaluator")()
        evaluator.setClassForIRStatistics(positive)
    else:
        evaluator = java("weka.experiment.RegressionSplitEvaluator")()
    producer.setSplitEvaluator(evaluator)

    experiment = java("weka.experiment.Experiment")()
    experiment.setResultProducer(producer)
    experiment.setRunLower(1)
    experiment.setRunUpper(repeats)
    for file in files:
        experiment.getDatasets().addElement(java("java.io.File")(str(file)))
    experiment.setUsePropertyIterator(True)
    experiment.setPropertyPath(
        [_property(producer, "splitEvaluator", evaluator), _property(evaluator, "classifier", None)]
    )
    schemes = jpype.JArray(java("weka.classifiers.Classifier"))(list(map(_made, classifiers)))
    experiment.setPropertyArray(schemes)

    listener = java("weka.experiment.InstancesResultListener")()
    saved = java("java.io.File").createTempFile("experiment", ".arff")
    try:
        listener.setOutputFile(saved)
        experiment.setResultListener(listener)
        experiment.initialize()
        # runExperiment would pass over a classifier that fails.
        while experiment.hasMoreIterations():
            experiment.nextIteration()
        experiment.postProcess()
        rounded = java("weka.core.converters.ConverterUtils$DataSource").read(saved.getPath())
    finally:
        saved.delete()
    in_full = java("weka.core.Instances")(rounded, 0)
    in_full.addAll(field(listener, "m_Instances"))
    return in_full, rounded


def analyse(results, column, significance=0.05):
    """Return the Analyse tab's findings, by data set and then by classifier."""
    tester, index = java("weka.experiment.PairedCorrectedTTester")(), results.attribute

    def columns(*names):
        return java("weka.core.Range")(",".join(str(index(name).index() + 1) for name in names))

    tester.setInstances(results)
    tester.setRunColumn(index("Key_Run").index())
    tester.setFoldColumn(index("Key_Fold").index())
    tester.setDatasetKeyColumns(columns("Key_Dataset"))
    tester.setResultsetKeyColumns(columns("Key_Scheme", "Key_Scheme_options"))
    tester.setSignificanceLevel(significance)
    at, data_at, found = index(column).index(), index("Key_Dataset").index(), []
    keys = index("Key_Scheme").index(), index("Key_Scheme_options").index()
    rows = np.column_stack([results.attributeToDoubleArray(each) for each in (data_at, *keys, at)])
    for data in range(tester.getNumDatasets()):
        own = np.flatnonzero(rows[:, 0] == data)
        for number, key in enumerate(dict.fromkeys(map(tuple, rows[own, 1:3]))):
            stats = tester.calculateStatistics(results.instance(int(own[0])), 0, number, at)
            found.append(
                {
                    "scores": rows[own][(rows[own, 1:3] == key).all(axis=1), 3],
                    "mean": float(stats.yStats.mean),
                    "deviation": float(stats.yStats.stdDev),
                    "p_value": float(stats.differencesProbability),
                    # WEKA's sign is that of the baseline less the other.
                    "mark": {-1: "v", 0: "", 1: "*"}[int(stats.differencesSignificance)],
                }
            )
    return found


def _made(spec):
    name, *options = java("weka.core.Utils").splitOptions(spec)
    return java("weka.classifiers.AbstractClassifier").forName(name, options)


def _property(owner, name, value):
    descriptor = java("java.beans.PropertyDescriptor")(name, owner.getClass())
    return java("weka.experiment.PropertyNode")(value, descriptor, owner.getClass())
