"""What a user may have meant by a class that WEKA lacks. A hint starts with a space."""

from wekabridge.engines.weka.installation import Installation

#: WEKA's names for what papers and other libraries call otherwise.
USUAL_NAMES = {
    usual: wekas
    for wekas, names in {
        "MultilayerPerceptron": "mlp ann nn neuralnetwork",
        "SMO": "svm svc",
        "SMOreg": "svr",
        "IBk": "knn k-nn kneighborsclassifier",
        "J48": "c4.5 c45 dt decisiontree decisiontreeclassifier",
        "JRip": "ripper",
        "NaiveBayes": "nb gaussiannb",
        "RandomForest": "rf",
        "Logistic": "logisticregression",
        "Logistic or LinearRegression": "lr",
        "AdaBoostM1": "adaboost",
        "M5P": "m5",
        "SimpleKMeans": "kmeans k-means",
        "PrincipalComponents": "pca",
        "CfsSubsetEval": "cfs",
        "InfoGainAttributeEval": "infogain ig",
        "ReliefFAttributeEval": "relief relieff",
        "RBFKernel": "rbf",
        "SimpleCart": "cart",
    }.items()
    for usual in names.split()
}


def usual_name(name: str) -> str:
    wekas = USUAL_NAMES.get(name.casefold())
    return f" Did you mean {wekas}?" if wekas else ""


def missing_package(short_name: str, installation: Installation) -> str:
    """Name the package that holds a class, from the list that python-weka-wrapper3 ships."""
    from weka.core import classes

    classes.load_suggestions()
    for full_name, package in classes.suggestions.items():
        spelling = full_name.rpartition(".")[2]
        if spelling.casefold() != short_name.casefold():
            continue
        if not (installation.weka_home / "packages" / package).is_dir():
            kind = "filter" if full_name.startswith("weka.filters.") else "class"
            return (
                f" The {kind} {spelling} is in the package {package}. "
                f"Install it with: wekabridge packages install {package}"
            )
    return ""
