"""Immutable configurations, to and from WEKA's option strings."""

from wekabridge.specs.jobs import CrossValidation as CrossValidation
from wekabridge.specs.jobs import EngineName as EngineName
from wekabridge.specs.jobs import GivenFolds as GivenFolds
from wekabridge.specs.jobs import Mode as Mode
from wekabridge.specs.jobs import PercentageSplit as PercentageSplit
from wekabridge.specs.jobs import Pipeline as Pipeline
from wekabridge.specs.jobs import Selector as Selector
from wekabridge.specs.jobs import SuppliedTest as SuppliedTest
from wekabridge.specs.jobs import kept_order as kept_order
from wekabridge.specs.jobs import reduced as reduced
from wekabridge.specs.math import ExactMath as ExactMath
from wekabridge.specs.math import Math as Math
from wekabridge.specs.math import exact_math as exact_math
from wekabridge.specs.scheme import Scheme as Scheme
from wekabridge.specs.scheme import SchemeLike as SchemeLike
from wekabridge.specs.scheme import files_read as files_read
from wekabridge.specs.scheme import join_options as join_options
from wekabridge.specs.scheme import split_options as split_options
from wekabridge.specs.spec import CLASSIFIER_FLAGS as CLASSIFIER_FLAGS
from wekabridge.specs.spec import COMMON_FLAGS as COMMON_FLAGS
from wekabridge.specs.spec import Role as Role
from wekabridge.specs.spec import Spec as Spec
from wekabridge.specs.spec import option as option
from wekabridge.specs.spec import range_option as range_option
from wekabridge.specs.spec import scheme_option as scheme_option
