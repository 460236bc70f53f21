from .algorithms.ada_boost.estimator import AdaBoostM1 as AdaBoostM1
from .algorithms.bagging.estimator import Bagging as Bagging
from .algorithms.bagging.estimator import BaggingRegressor as BaggingRegressor
from .algorithms.cfs.estimator import CfsSubsetEval as CfsSubsetEval
from .algorithms.correlation.estimator import CorrelationAttributeEval as CorrelationAttributeEval
from .algorithms.decision_stump.estimator import DecisionStump as DecisionStump
from .algorithms.decision_stump.estimator import DecisionStumpRegressor as DecisionStumpRegressor
from .algorithms.discretize.estimator import Discretize as Discretize
from .algorithms.gain_ratio.estimator import GainRatioAttributeEval as GainRatioAttributeEval
from .algorithms.ibk.estimator import IBk as IBk
from .algorithms.ibk.estimator import IBkRegressor as IBkRegressor
from .algorithms.info_gain.estimator import InfoGainAttributeEval as InfoGainAttributeEval
from .algorithms.j48.estimator import J48 as J48
from .algorithms.linear_regression.estimator import LinearRegression as LinearRegression
from .algorithms.logistic.estimator import Logistic as Logistic
from .algorithms.naive_bayes.estimator import NaiveBayes as NaiveBayes
from .algorithms.nominal_to_binary.estimator import NominalToBinary as NominalToBinary
from .algorithms.normalize.estimator import Normalize as Normalize
from .algorithms.numeric_to_nominal.estimator import NumericToNominal as NumericToNominal
from .algorithms.perceptron.estimator import MultilayerPerceptron as MultilayerPerceptron
from .algorithms.perceptron.estimator import (
    MultilayerPerceptronRegressor as MultilayerPerceptronRegressor,
)
from .algorithms.random_forest.estimator import RandomForest as RandomForest
from .algorithms.random_forest.estimator import RandomForestRegressor as RandomForestRegressor
from .algorithms.random_tree.estimator import RandomTree as RandomTree
from .algorithms.random_tree.estimator import RandomTreeRegressor as RandomTreeRegressor
from .algorithms.remove.estimator import Remove as Remove
from .algorithms.rep_tree.estimator import REPTree as REPTree
from .algorithms.rep_tree.estimator import REPTreeRegressor as REPTreeRegressor
from .algorithms.replace_missing_values.estimator import (
    ReplaceMissingValues as ReplaceMissingValues,
)
from .algorithms.resample.estimator import Resample as Resample
from .algorithms.smo.estimator import SMO as SMO
from .algorithms.standardize.estimator import Standardize as Standardize
from .algorithms.supervised_discretize.estimator import SupervisedDiscretize as SupervisedDiscretize
from .algorithms.supervised_nominal_to_binary.estimator import (
    SupervisedNominalToBinary as SupervisedNominalToBinary,
)
from .algorithms.supervised_resample.estimator import SupervisedResample as SupervisedResample
from .algorithms.symmetrical_uncertainty.estimator import (
    SymmetricalUncertAttributeEval as SymmetricalUncertAttributeEval,
)
from .algorithms.weighted_naive_bayes.estimator import WeightedNaiveBayes as WeightedNaiveBayes
from .algorithms.wrapper.estimator import WrapperSelector as WrapperSelector
from .algorithms.zero_r.estimator import ZeroR as ZeroR
from .api import fit as fit
from .api import run as run
from .api import select as select
from .api.explorer import associate as associate
from .api.explorer import cluster as cluster
from .api.explorer import filter as filter
from .datasets import Attribute as Attribute
from .datasets import DataError as DataError
from .datasets import Dataset as Dataset
from .datasets import DataWarning as DataWarning
from .datasets import InputError as InputError
from .datasets import from_arrays as from_arrays
from .datasets import from_frame as from_frame
from .datasets import from_liac as from_liac
from .datasets import load_wisconsin as load_wisconsin
from .datasets import read as read
from .datasets import read_like as read_like
from .datasets import to_arrays as to_arrays
from .datasets import to_frame as to_frame
from .datasets import to_liac as to_liac
from .datasets import write as write
from .diff import Comparison as Comparison
from .diff import diff as diff
from .errors import EngineError as EngineError
from .errors import SpecError as SpecError
from .errors import TrainingError as TrainingError
from .errors import UnsupportedError as UnsupportedError
from .estimators.classifiers import WekaClassifier as WekaClassifier
from .estimators.clusterers import WekaClusterer as WekaClusterer
from .estimators.filters import WekaFilter as WekaFilter
from .estimators.folds import WekaKFold as WekaKFold
from .estimators.regressors import WekaRegressor as WekaRegressor
from .estimators.selectors import WekaSelector as WekaSelector
from .models import PredictedRows as PredictedRows
from .models import PredictedValues as PredictedValues
from .models import evaluate as evaluate
from .models import load_model as load_model
from .models import predict as predict
from .models import save_model as save_model
from .report.pages import write_report as write_report
from .results import Evaluation as Evaluation
from .results import Model as Model
from .results import Predictions as Predictions
from .results import Progress as Progress
from .results import Regression as Regression
from .results import Selection as Selection
from .results.associations import Associations as Associations
from .results.clustering import Clustering as Clustering
from .studies.compare.result import Experiment as Experiment
from .studies.compare.study import compare as compare
from .studies.stability.result import Stability as Stability
from .studies.stability.study import stability as stability
from .studies.verify.verification import Verification as Verification
from .studies.verify.verification import verify as verify
from .studies.weighted import WeightedReproduction as WeightedReproduction
from .studies.weighted import reproduce_weighted as reproduce_weighted
from .studies.weights_template import write_weights_template as write_weights_template
from .studies.wrapper import Reproduction as Reproduction
from .studies.wrapper import reproduce as reproduce
