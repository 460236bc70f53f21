"""scikit-learn's nearest models. They do similar work, and do not give WEKA's numbers."""

import warnings
from typing import Any

import wekabridge as wb
from wekabridge.algorithms.perceptron.spec import MultilayerPerceptronSpec
from wekabridge.specs import Scheme


def peer_of(classifier: str, data: wb.Dataset) -> Any:
    from sklearn import ensemble, linear_model, naive_bayes, neighbors, svm, tree
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler, StandardScaler

    warnings.simplefilter("ignore")
    scheme, labels = Scheme.parse(classifier), data.attributes[0].labels
    kind = "Classifier" if data.labels else "Regressor"
    entropy = {"criterion": "entropy"} if data.labels else {}
    a_tree = getattr(tree, f"DecisionTree{kind}")
    match scheme.name:
        case "MultilayerPerceptron":
            return _network(scheme, data)
        case "NaiveBayes" if labels:
            return naive_bayes.CategoricalNB(min_categories=len(labels))
        case "NaiveBayes":
            return naive_bayes.GaussianNB()
        case "J48" | "REPTree":
            return a_tree(min_samples_leaf=2, **entropy)
        case "RandomTree":
            return a_tree(max_features="log2", **entropy)
        case "RandomForest":
            return getattr(ensemble, f"RandomForest{kind}")(max_features="log2", **entropy)
        case "Bagging":
            return getattr(ensemble, f"Bagging{kind}")(a_tree(min_samples_leaf=2, **entropy))
        case "AdaBoostM1":
            return ensemble.AdaBoostClassifier(n_estimators=10)
        case "IBk":
            return make_pipeline(MinMaxScaler(), getattr(neighbors, f"KNeighbors{kind}")(1))
        case "SMO":
            kernel = "rbf" if "RBF" in classifier else "linear"
            return make_pipeline(MinMaxScaler(), svm.SVC(kernel=kernel, gamma=0.01))
        case "Logistic":
            return make_pipeline(StandardScaler(), linear_model.LogisticRegression(C=1e8))
    return linear_model.LinearRegression()


def _network(scheme: Scheme, data: wb.Dataset) -> Any:
    """It updates its weights only every 200 rows."""
    from sklearn.neural_network import MLPClassifier, MLPRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    epochs, labels = MultilayerPerceptronSpec.from_scheme(scheme).epochs, data.attributes[0].labels
    hidden = (len(data.predictors) * (len(labels) or 1) + (len(data.labels) or 1)) // 2
    network = (MLPClassifier if data.labels else MLPRegressor)(
        hidden_layer_sizes=(hidden,),
        activation="logistic",
        solver="sgd",
        max_iter=epochs,
        n_iter_no_change=epochs,
    )
    encoder = OneHotEncoder(sparse_output=False, handle_unknown="ignore")
    return make_pipeline(encoder, network) if labels else network


def transformer_for(scheme: str) -> Any:
    from sklearn import impute, preprocessing

    return {
        "ReplaceMissingValues": impute.SimpleImputer(),
        "Normalize": preprocessing.MinMaxScaler(),
        "Standardize": preprocessing.StandardScaler(),
        "Discretize": preprocessing.KBinsDiscretizer(10, encode="ordinal", strategy="uniform"),
        "NominalToBinary": preprocessing.OneHotEncoder(sparse_output=False),
    }[Scheme.parse(scheme).short_name]
