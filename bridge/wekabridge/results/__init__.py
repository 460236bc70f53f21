"""What a run gives back. Both engines return these types."""

from wekabridge.results.evaluation import NO_CLASS as NO_CLASS
from wekabridge.results.evaluation import ClassMeasures as ClassMeasures
from wekabridge.results.evaluation import Evaluation as Evaluation
from wekabridge.results.evaluation import Fold as Fold
from wekabridge.results.evaluation import Predictions as Predictions
from wekabridge.results.evaluation import Summary as Summary
from wekabridge.results.evaluation import Tested as Tested
from wekabridge.results.evaluation import class_indices as class_indices
from wekabridge.results.evaluation import label_index as label_index
from wekabridge.results.evaluation import most_probable as most_probable
from wekabridge.results.model import Model as Model
from wekabridge.results.model import Parameters as Parameters
from wekabridge.results.model import Validation as Validation
from wekabridge.results.progress import Progress as Progress
from wekabridge.results.progress import Watcher as Watcher
from wekabridge.results.progress import ignore_progress as ignore_progress
from wekabridge.results.progress import labelled as labelled
from wekabridge.results.provenance import DataFacts as DataFacts
from wekabridge.results.provenance import Provenance as Provenance
from wekabridge.results.regression import NumericPredictions as NumericPredictions
from wekabridge.results.regression import Regression as Regression
from wekabridge.results.regression import RegressionSummary as RegressionSummary
from wekabridge.results.selection import Selection as Selection
from wekabridge.results.selection import Step as Step
