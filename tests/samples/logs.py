"""Logs as the Explorer lays them out, around the text of real runs of plain WEKA."""

from pathlib import Path

import jpype

from plain_java import in_java

UNSUPERVISED, SUPERVISED = "weka.filters.unsupervised.", "weka.filters.supervised."
J48 = "weka.classifiers.trees.J48"


def explorer_log(file, scheme=J48, filters=(), **settings):
    """Return a tab's log. ``filter_class`` is the Preprocess tab's, and "" is "No class"."""
    return in_java(_explore, str(Path(file).resolve()), scheme, filters, settings)


def command_output(scheme, *options):
    return in_java(_command, scheme, [str(word) for word in options])


def filtered_accuracy(file, filter_text, target, scheme=J48):
    """Return the fraction that WEKA's FilteredClassifier gets right in ten folds."""
    return in_java(_filtered_accuracy, str(Path(file).resolve()), filter_text, target, scheme)


def _java(name):
    return jpype.JClass(name if name.startswith(("java.", "weka.")) else f"weka.{name}")


def _make(text):
    name, *options = _java("core.Utils").splitOptions(text)
    made = _java(name)()
    if options:
        made.setOptions(options)
    return made


def _spelt(made):
    return _java("core.Utils").toCommandLine(made)


def _load(file):
    return _java("core.Instances")(_java("java.io.FileReader")(file))


def _command(scheme, options):
    if ".clusterers." in scheme:
        return _java("clusterers.ClusterEvaluation").evaluateClusterer(_make(scheme), options)
    if ".attributeSelection." in scheme:
        return _java("attributeSelection.AttributeSelection").SelectAttributes(
            _make(scheme), options
        )
    if ".associations." in scheme:
        return _java("associations.AssociatorEvaluation").evaluate(_make(scheme), options)
    return _java("classifiers.Evaluation").evaluateModel(_make(scheme), options)


def _filtered_accuracy(file, filter_text, target, scheme):
    data, filtering = _load(file), _java("classifiers.meta.FilteredClassifier")()
    data.setClass(data.attribute(target))
    filtering.setFilter(_make(filter_text))
    filtering.setClassifier(_make(scheme))
    scores = _java("classifiers.Evaluation")(data)
    scores.crossValidateModel(filtering, data, 10, _java("java.util.Random")(1))
    return scores.correct() / scores.numInstances()


def _explore(file, scheme, filters, settings):
    data, test = _load(file), _load(settings["test"]) if "test" in settings else None
    for text in filters:
        name, made = settings.get("filter_class"), _make(text)
        last = data.numAttributes() - 1
        data.setClassIndex(last if name is None else data.attribute(name).index() if name else -1)
        made.setInputFormat(data)
        data, test = (
            None if rows is None else _java("filters.Filter").useFilter(rows, made)
            for rows in (data, test)
        )
    if "save" in settings:
        Path(settings["save"]).write_text(data.toString())
    data.setClassIndex(-1)
    names = [data.attribute(index).name() for index in range(data.numAttributes())]
    target, made = names.index(settings.get("target", names[-1])), _make(scheme)
    head, listed = f"Scheme:       {_spelt(made)}", "".join(f"              {n}\n" for n in names)
    if ".associations." in scheme:
        made.buildAssociations(data)
        rest = f"=== Associator model (full training set) ===\n\n{made}"
    elif ".clusterers." in scheme:
        line = f"              {names[target]}\n"
        listed = f"{listed.replace(line, '')}Ignored:\n{line}"
        rest = _classes_to_clusters(made, data, target)
    elif "search" in settings:
        search = _make(settings["search"])
        head = f"Evaluator:    {_spelt(made)}\nSearch:       {_spelt(search)}"
        data.setClassIndex(target)
        rest = _select(made, search, data, settings.get("folds"))
    else:
        for rows in (data, data if test is None else test):
            rows.setClassIndex(target)
        rest = _classify(made, data, test, settings)
    return (
        f"=== Run information ===\n\n{head}\nRelation:     {data.relationName()}\n"
        f"Instances:    {data.numInstances()}\nAttributes:   {len(names)}\n{listed}{rest}"
    )


def _classify(made, data, test, settings):
    copy, random = _java("core.Instances"), _java("java.util.Random")(settings.get("seed", 1))
    costs = settings.get("costs") and _java("classifiers.CostMatrix").parseMatlab(settings["costs"])
    scores, full = _java("classifiers.Evaluation")(data, costs), _make(_spelt(made))
    full.buildClassifier(copy(data))
    if test is not None:
        mode = f"user supplied test set: {test.numInstances()} instances"
        heading = "Evaluation on test set"
        scores.evaluateModel(full, test)
    elif percent := settings.get("split"):
        mode, heading = f"split {percent:.1f}% train, remainder test", "Evaluation on test split"
        rows, size = copy(data), round(data.numInstances() * percent / 100)
        if not settings.get("preserve_order"):
            rows.randomize(random)
        train = copy(rows, 0, size)
        scores.setPriors(train)
        made.buildClassifier(train)
        scores.evaluateModel(made, copy(rows, size, rows.numInstances() - size))
    else:
        mode, heading = "10-fold cross-validation", "Stratified cross-validation"
        scores.crossValidateModel(made, data, 10, random)
    text = scores.toSummaryString(settings.get("entropy", False))
    if data.classAttribute().isNominal():
        text += f"\n{scores.toClassDetailsString()}\n{scores.toMatrixString()}"
    return (
        f"Test mode:    {mode}\n"
        + (f"Evaluation cost matrix:\n{costs}\n" if costs else "")
        + f"\n=== Classifier model (full training set) ===\n\n{full}\n\n"
        + f"Time taken to build model: 0.01 seconds\n\n=== {heading} ===\n{text}\n"
    )


def _select(evaluator, search, data, folds):
    selection = _java("attributeSelection.AttributeSelection")()
    selection.setEvaluator(evaluator)
    selection.setSearch(search)
    if folds is None:
        selection.SelectAttributes(data)
        return f"Evaluation mode:    evaluate on all training data\n{selection.toResultsString()}"
    selection.setFolds(folds)
    selection.setSeed(3)
    random = _java("java.util.Random")(3)
    data.randomize(random)
    data.stratify(folds)
    for fold in range(folds):
        selection.selectAttributesCVSplit(data.trainCV(folds, fold, random))
    return f"Evaluation mode:    {folds}-fold cross-validation\n{selection.CVResultsString()}"


def _classes_to_clusters(made, data, target):
    hidden, scores = _java("core.Instances")(data), _java("clusterers.ClusterEvaluation")()
    hidden.deleteAttributeAt(target)
    made.buildClusterer(hidden)
    data.setClassIndex(target)
    scores.setClusterer(made)
    scores.evaluateClusterer(data, "", False)
    return (
        "Test mode:    Classes to clusters evaluation on training data\n\n"
        f"=== Clustering model (full training set) ===\n\n{made}\n\n"
        "Time taken to build model (full training data) : 0 seconds\n\n"
        f"=== Model and evaluation on training set ===\n\n{scores.clusterResultsToString()}"
    )
