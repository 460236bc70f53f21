"""The data as the Explorer had it: through the logged filters, and with the logged class."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any, TypeAlias

from wekabridge import api
from wekabridge.api import explorer
from wekabridge.engines.weka import WekaEngine
from wekabridge.errors import TrainingError
from wekabridge.specs import Scheme
from wekabridge.studies.verify.classes import as_class, with_each_class
from wekabridge.studies.verify.printed import plain
from wekabridge.studies.verify.record import Record
from wekabridge.studies.verify.relation import as_scheme, logged_filters, short_name
from wekabridge.studies.verify.source import logged_names, shape_problems, why_no_class
from wekabridge_arff import DataError, Dataset, InputError
from wekabridge_arff.errors import listed, shown

#: Reads the test rows under a header.
TestReader: TypeAlias = Callable[[Dataset], Dataset]
#: The Preprocess tab's class: the last column, no class, or an attribute by name.
_Choice: TypeAlias = bool | str
_LAST, _NO_CLASS = True, False
_MOST_REPLAYS = 8


@dataclass(frozen=True)
class Step:
    """A filter, and the data that went into it. ``class_name`` is None for "No class"."""

    filter: Scheme
    before: Dataset
    class_name: str | None


@dataclass(frozen=True)
class Replay:
    """One way in which the record's data may have come from the given data."""

    data: Dataset
    test: Dataset | None = None
    steps: tuple[Step, ...] = ()
    #: The logged filters that the given data is taken to have been through.
    skipped: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def filters(self) -> tuple[str, ...]:
        return tuple(str(step.filter) for step in self.steps)


class Replayer:
    """Finds the ways to replay a record. ``class_name`` overrides the search for the class."""

    def __init__(
        self,
        record: Record,
        data: Dataset,
        read_test: TestReader | None,
        class_name: str | None,
        options: api.EngineOptions,
    ) -> None:
        self._record, self._data = record, data
        self._read_test, self._class_name = read_test, class_name
        self._options = weka_options(options)
        jars = self._options["jars"]
        math = self._options["math"] or "platform"
        self._scheme = cache(lambda text: as_scheme(text, WekaEngine(math=math, jars=jars)))
        self._logged = logged_filters(record.relation)
        self._failures: list[InputError] = []
        #: Why the filters could not be replayed in any way, if so.
        self._unreplayable: InputError | None = None

    def replays(self) -> Iterator[Replay]:
        """Yield those that have the record's shape, the likeliest first, or else the nearest."""
        misfits, found = list[Replay](), False
        for replay in islice(self._distinct(misfits), _MOST_REPLAYS):
            found = True
            yield replay
        if not found and not misfits:
            raise self._failures[0]
        if not found and self._unreplayable is not None:
            if isinstance(self._unreplayable, TrainingError):
                raise TrainingError(f"This may not be the log's data. {self._unreplayable}")
            raise self._unreplayable
        if not found:
            yield min(misfits, key=lambda each: len(shape_problems(self._record, each.data)))

    def _distinct(self, misfits: list[Replay]) -> Iterator[Replay]:
        seen = set()
        for filtered in self._filtered():
            for replay in self._with_classes(filtered):
                key = replay.data.digest, replay.test and replay.test.digest
                if shape_problems(self._record, replay.data):
                    misfits.append(replay)
                elif key not in seen:
                    seen.add(key)
                    yield replay

    def _filtered(self) -> Iterator[Replay]:
        for number, remaining in enumerate(self._remainders()):
            skipped = tuple(t for i, t in enumerate(self._logged) if i not in remaining)
            filters = [self._logged[index] for index in remaining]
            usual = self._attempt(filters, _LAST, skipped)
            yield from usual
            if not filters:
                continue
            # A filter may have made the class, or needed it in order to work at all.
            tables = [self._data, *(replay.data for replay in usual)]
            classes = [each for table in tables for each in self._classes(table)]
            names = dict.fromkeys(each.class_attribute.name for each in classes)
            choices: list[_Choice] = [*names, _NO_CLASS]
            has_worked = bool(usual)
            for choice in choices:
                replays = self._attempt(filters, choice, skipped)
                has_worked |= bool(replays)
                yield from replays
            if number == 0 and not has_worked:
                self._unreplayable = self._failures[0]

    def _remainders(self) -> Iterator[list[int]]:
        """Yield the filters that may still be to do. A relation that names filters settles it."""
        every, done = list(range(len(self._logged))), logged_filters(self._data.relation)
        if done and done == self._logged[: len(done)]:
            yield every[len(done) :]
            return
        yield every
        # Columns are often left out by other means, such as --ignore.
        kept = [index for index in every if short_name(self._logged[index]) != "Remove"]
        later = [every[start:] for start in range(1, len(every) + 1)]
        yield from later if kept == every or kept in later else [kept, *later]

    def _attempt(
        self, filters: list[str], choice: _Choice, skipped: tuple[str, ...]
    ) -> list[Replay]:
        try:
            schemes = [self._scheme(text) for text in filters]
            replays = [self._applied(schemes, choice, None)]
            if self._read_test is not None and schemes:
                replays = self._with_filtered_test(schemes, choice) + replays
        except InputError as error:
            self._failures.append(error)
            return []
        failure = self._unreplayable
        notes = () if failure is None else (f"Not every filter could be replayed. {failure}",)
        return [replace(each, skipped=skipped, notes=each.notes + notes) for each in replays]

    def _with_filtered_test(self, schemes: list[Scheme], choice: _Choice) -> list[Replay]:
        """The Explorer takes a test file as it is, but ours may be from before the filters."""
        try:
            test = self._read_test(self._data) if self._read_test else None
        except DataError:
            return []
        if test is None or logged_filters(test.relation) != logged_filters(self._data.relation):
            return []
        replay = self._applied(schemes, choice, test)
        return [replace(replay, notes=(*replay.notes, "The test file went through the filters."))]

    def _applied(self, schemes: list[Scheme], choice: _Choice, test: Dataset | None) -> Replay:
        data, steps = self._data, []
        for scheme in schemes:
            data = data.derive(class_index=-1)
            if isinstance(choice, str) and choice in data.names:
                data = data.with_class(choice)
                if ".supervised." in scheme.name:
                    data = as_class(self._record, data, data.class_index)
            uses_class = choice is not _NO_CLASS
            steps.append(Step(scheme, data, data.class_attribute.name if uses_class else None))
            made: Any = explorer.filter(
                data,
                [str(scheme)],
                test,
                use_class=uses_class,
                **self._options,
            )
            data, test = (made, None) if test is None else made
        target = shown(choice) if isinstance(choice, str) else "no class"
        notes = () if choice is _LAST else (f"The filters ran with {target} set in Preprocess.",)
        return Replay(data, test, tuple(steps), notes=notes)

    def _with_classes(self, replay: Replay) -> Iterator[Replay]:
        candidates = self._classes(replay.data)
        if not candidates:
            self._failures.append(DataError(why_no_class(self._record, replay.data)))
        for data in candidates:
            try:
                if replay.test is not None:
                    yield replace(replay, data=data, test=replay.test.matched_to(data))
                else:
                    yield replace(replay, data=data, test=self._read_test and self._read_test(data))
            except DataError as error:
                self._failures.append(error)

    def _classes(self, data: Dataset) -> list[Dataset]:
        if self._class_name is None:
            return with_each_class(self._record, data)
        if self._class_name not in data.names:
            return []
        return [as_class(self._record, data, data.index_of(self._class_name))]


def with_logged_columns(record: Record, replay: Replay) -> Replay:
    """Keep the record's columns in its order, if the data has them all."""
    data, names = replay.data, logged_names(record)
    position = {plain(name): index for index, name in enumerate(data.names)}
    if record.ignored or not names or not set(names) <= position.keys() or names == list(position):
        return replay
    kept = data.keep([position[name] for name in names])
    if kept.class_attribute != data.class_attribute:
        kept = next(iter(with_each_class(record, kept)), kept)
    extra = [name for name in data.names if name not in kept.names]
    note = f"Left out {listed(extra)}, which the log does not list." if extra else ""
    notes = (*replay.notes, note or "The columns were put in the log's order.")
    return replace(
        replay, data=kept, test=replay.test and replay.test.matched_to(kept), notes=notes
    )


def weka_options(options: api.EngineOptions) -> api.WekaOptions:
    """Return the options for work that only WEKA does."""
    jars = api.all_jars(options)
    # The native engine has x86 math on any processor, and WEKA only where it is the platform's.
    return {"math": "portable" if options.get("math") == "portable" else "platform", "jars": jars}
