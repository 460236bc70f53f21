"""What native algorithms work with: tables, threads, folds, measures and their protocols."""

from wekabridge.training.folds import Partition as Partition
from wekabridge.training.learner import Learner as Learner
from wekabridge.training.learner import Trial as Trial
from wekabridge.training.searches import AttributeEvaluator as AttributeEvaluator
from wekabridge.training.searches import Found as Found
from wekabridge.training.searches import Search as Search
from wekabridge.training.searches import SubsetEvaluator as SubsetEvaluator
from wekabridge.training.table import Subset as Subset
from wekabridge.training.table import Table as Table
from wekabridge.training.table import Task as Task
from wekabridge.training.workers import Workers as Workers
