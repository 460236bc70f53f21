"""Bagging, which averages classifiers that are each trained on rows drawn at random."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wekabridge.algorithms.bagging.kernels import draw_bag
from wekabridge.algorithms.bagging.out_of_bag import OutOfBag
from wekabridge.algorithms.bagging.parameters import BaggingParameters
from wekabridge.algorithms.bagging.spec import BaggingSpec
from wekabridge.algorithms.catalogue import make_native, owner
from wekabridge.algorithms.listing import listed, name_and_options
from wekabridge.algorithms.random_tree.learner import TreeLearner, work_in_rows
from wekabridge.errors import TrainingError, UnsupportedError
from wekabridge.numerics import Flags, Floats, Ints
from wekabridge.numerics.arithmetic import sum_in_order, sums_in_order
from wekabridge.numerics.java_random import draw_int, generator
from wekabridge.results import Parameters, Progress
from wekabridge.training import Learner, Subset, Table, Task
from wekabridge.training.folds import shares_and_aliases
from wekabridge.training.measures import Measures
from wekabridge.training.regression_measures import RegressionMeasures

#: Threads take this many members at a time, or fewer if some would have none.
_MEMBERS_PER_TURN = 10
#: Progress is reported after each fold, once a fold draws this many rows.
_DRAWS_WORTH_A_REPORT = 2_000_000


class Source(NamedTuple):
    """A task, ready to draw bags from."""

    task: Task
    shares: Floats
    aliases: Ints
    seed: int
    member_seeds: Sequence[int | None]


class Bagging(Learner[BaggingSpec]):
    @cached_property
    def base(self) -> Learner[Any]:
        """The members' learner. A row's weight acts only through the draws, so each has 1."""
        table = self.table.with_weights(np.ones(len(self.table)))
        learner: Learner[Any] = make_native(self.spec.classifier, "classifier", table, self.workers)
        return learner

    @cached_property
    def _listed_base(self) -> str:
        size = self.spec.batch_size or None
        return name_and_options(listed(self.spec.classifier, {"-batch-size": size}))

    def check(self, columns: Subset) -> None:
        self.base.check(columns)
        if self.spec.copies_as_weights and not self.base.spec.takes_row_weights:
            raise TrainingError(
                f"{self.base.spec.short_name()} takes no row weights, so Bagging cannot use "
                "-represent-copies-using-weights."
            )

    def fit(self, tasks: Sequence[Task]) -> list[Parameters]:
        sources, fitted = list(map(self._source, tasks)), list[Parameters]()
        is_long = any(
            len(task.rows) * self.spec.iterations > _DRAWS_WORTH_A_REPORT for task in tasks
        )
        step = 1 if is_long else max(1, len(tasks))
        for start in range(0, len(tasks), step):
            if len(tasks) > 1:
                self.progress(Progress("folds", start, len(tasks)))
            group = sources[start : start + step]
            fitted += map(self._parameters, group, self._members(group))
        return fitted

    def _source(self, task: Task) -> Source:
        weights = self.table.weights[task.rows]
        seed = self.spec.seed if task.seed is None else task.seed
        is_sound = 0 < sum_in_order(weights) < np.inf and (weights >= 0).all()
        if len(weights) and self.spec.iterations and not is_sound:
            raise TrainingError(
                "Rows cannot be drawn if a weight is negative, or all weights are 0."
            )
        random, takes_seed = generator(seed), self.base.spec.takes_seed
        seeds = [draw_int(random, 0) if takes_seed else None for _ in range(self.spec.iterations)]
        return Source(task, *shares_and_aliases(weights), seed, seeds)

    def _bag(self, source: Source, member: int) -> tuple[Task, Floats, Floats]:
        """Return a member's task and weights, and how often it drew each of the source's rows."""
        random, rows = generator((source.seed + member + 2**31) % 2**32 - 2**31), source.task.rows
        draws = int(len(rows) * (self.spec.bag_percent / 100))
        bag, weights, counts = draw_bag(
            random, rows, source.shares, source.aliases, draws, self.spec.copies_as_weights
        )
        return Task(source.task.columns, bag, source.member_seeds[member]), weights, counts

    def _members(self, sources: Sequence[Source]) -> list[tuple[Parameters, ...]]:
        count = self.spec.iterations
        wanted = [(source, member) for source in sources for member in range(count)]
        if isinstance(self.base, TreeLearner) or self.spec.copies_as_weights:
            size = max(1, min(_MEMBERS_PER_TURN, len(wanted) // self.workers.count))
            turns = [wanted[start : start + size] for start in range(0, len(wanted), size)]
            rows = size * work_in_rows([source.task for source in sources])
            trained = self.workers.map(
                lambda turn: [self._member(*each) for each in turn], turns, rows
            )
            members = [member for turn in trained for member in turn]
        else:
            members = self.base.fit([self._bag(*each)[0] for each in wanted]) if wanted else []
        return [tuple(members[index * count :][:count]) for index in range(len(sources))]

    def _member(self, source: Source, member: int) -> Parameters:
        task, weights, _ = self._bag(source, member)
        if isinstance(self.base, TreeLearner):
            return self.base.fit_one(task, weights)
        # A task may have a row twice, with two counts, so the bag becomes a table of its own.
        table = Table(self.table.data.take(task.rows).derive(weights=weights), self.table.math)
        learner = type(self.base)(self.base.spec, table, self.workers)
        return learner.fit([task._replace(rows=np.arange(len(table)))])[0]

    def _parameters(self, source: Source, members: tuple[Parameters, ...]) -> BaggingParameters:
        out_of_bag = self._out_of_bag(source, members) if self.spec.out_of_bag else None
        return BaggingParameters(members, self._listed_base, self.spec.print_members, out_of_bag)

    def _out_of_bag(self, source: Source, members: Sequence[Parameters]) -> OutOfBag:
        if members and members[0].predicts_in_order:
            raise UnsupportedError(
                f"The native engine does not implement Bagging -O around "
                f"{self.base.spec.short_name()}, whose predictions would change the members."
            )
        table, task = self.table, source.task
        votes = Votes(table, len(task.rows))
        for number, member in enumerate(members):
            self.workers.check()
            left_out = np.flatnonzero(self._bag(source, number)[2] == 0)
            if len(left_out):
                unseen = Task(task.columns, task.rows[left_out])
                votes.add(self.base.predict(member, table, unseen), left_out)
        totals = votes.totals()
        is_counted: Flags = totals > 0
        answers, rows = votes.sums[is_counted] / totals[is_counted, None], task.rows[is_counted]
        weights, priors = table.weights[rows], np.tile(table.priors(task.rows), (len(rows), 1))
        if table.is_regression:
            errors = RegressionMeasures(answers[:, 0], table.targets[rows], weights)
            found = asdict(errors.summary(priors[:, 0]))
            found |= {"error": found["mean_absolute_error"], "agreement": found["correlation"]}
        else:
            measures = Measures(answers, table.classes[rows], weights)
            found = asdict(measures.summary(priors))
            found |= {"error": measures.error_rate(), "agreement": found["kappa"]}
        return OutOfBag(*(found.get(each.name, 0.0) for each in fields(OutOfBag)))

    @staticmethod
    def predict(parameters: BaggingParameters, table: Table, task: Task) -> Floats:
        votes = Votes(table, len(task.rows))
        if parameters.members:
            predict = owner(parameters.members[0]).native.predict
            for member in parameters.members:
                votes.add(predict(member, table, task))
        totals = votes.totals()[:, None]
        if table.is_regression:
            return np.where(totals > 0, votes.sums / totals, np.nan)
        return np.where(abs(totals) < 1e-6, votes.sums, votes.sums / totals)


class Votes:
    """The members' answers for some rows, added in the members' order."""

    def __init__(self, table: Table, rows: int) -> None:
        self.sums = np.zeros((rows, table.class_count))
        self._voters = np.zeros(rows) if table.is_regression else None

    def add(self, answers: Floats, rows: Ints | slice = slice(None)) -> None:
        if self._voters is not None:
            is_given = ~np.isnan(answers)
            self._voters[rows] += is_given[:, 0]
            answers = np.where(is_given, answers, 0.0)
        self.sums[rows] += answers

    def totals(self) -> Floats:
        """Return what each row's sums are to be divided by."""
        return sums_in_order(self.sums, axis=1) if self._voters is None else self._voters
