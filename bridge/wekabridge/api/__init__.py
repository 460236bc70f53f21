"""Checks a job, and runs it on an engine."""

from wekabridge.api.engines import EngineChoice as EngineChoice
from wekabridge.api.engines import EngineOptions as EngineOptions
from wekabridge.api.engines import WekaOptions as WekaOptions
from wekabridge.api.engines import all_jars as all_jars
from wekabridge.api.engines import open_engine as open_engine
from wekabridge.api.functions import fit as fit
from wekabridge.api.functions import run as run
from wekabridge.api.functions import select as select
from wekabridge.api.functions import select_by_fold as select_by_fold
from wekabridge.api.functions import select_on_folds as select_on_folds
from wekabridge.api.inputs import DataLike as DataLike
from wekabridge.api.inputs import as_dataset as as_dataset
from wekabridge.api.inputs import as_test as as_test
from wekabridge.api.jobs import describe as describe
from wekabridge.api.jobs import make_mode as make_mode
from wekabridge.api.jobs import make_pipeline as make_pipeline
from wekabridge.api.jobs import make_selector as make_selector
from wekabridge.api.jobs import with_facts as with_facts
