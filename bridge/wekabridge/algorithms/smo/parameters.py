from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Self

import numpy as np

from wekabridge.algorithms.logistic.parameters import LogisticParameters
from wekabridge.algorithms.preparation import Preparation
from wekabridge.algorithms.stored_numbers import whole_number
from wekabridge.numerics import Floats, Ints
from wekabridge.numerics.java_text import aligned, double_text, fixed
from wekabridge.results import Parameters
from wekabridge.results.json_values import Field
from wekabridge_arff import Attribute, Dataset

#: What a calibrator sees of a row: its machine's output.
OUTPUT = (Attribute("pred"),)


@dataclass(frozen=True, eq=False)
class Kernel:
    """The RBF kernel if there is a ``gamma``, and otherwise the polynomial one."""

    tag = "kernel"

    exponent: float = 1.0
    lower_order: bool = False
    gamma: float | None = None

    @classmethod
    def from_json(cls, field: Field) -> Self:
        gamma = field.optional("gamma")
        return cls(
            field["exponent"].number(),
            field["lower_order"].flag(),
            gamma.number() if gamma else None,
        )

    @property
    def is_linear(self) -> bool:
        return self.gamma is None and self.exponent == 1 and not self.lower_order

    def is_exact(self, is_portable: bool) -> bool:
        """Whether we have its ``Math.pow``. That of x86 misrounds about 1 result in 2,000."""
        # fdlibm takes another way with larger exponents.
        return self.exponent in (1, 2) or (is_portable and abs(self.exponent) <= 2**31)

    def text(self) -> str:
        if self.gamma is not None:
            return f"RBF Kernel: K(x,y) = exp(-{double_text(self.gamma)}*(x-y)^2)"
        order, product = (" with lower order", "<x,y> + 1") if self.lower_order else ("", "<x,y>")
        if self.exponent == 1:
            return f"Linear Kernel{order}: K(x,y) = {product}"
        base = f"({product})" if self.lower_order else product
        return f"Poly Kernel{order}: K(x,y) = {base}^{double_text(self.exponent)}"


@dataclass(frozen=True, eq=False)
class Machine:
    """Tells two classes apart, by an output that is above 0 for the second.

    With the linear kernel, ``coefficients`` has one for each column. Otherwise it has one for each
    of the ``vectors``, which are in the order of summing, and are printed in ``print_order``.
    ``evaluations`` and ``cache_hits`` count the work that WEKA's kernel does, which it prints.
    """

    tag = "machine"

    coefficients: Floats
    vectors: Floats
    print_order: Ints
    bias: float
    evaluations: int
    cache_hits: int
    total_weight: float
    calibrator: LogisticParameters | None = None

    @classmethod
    def from_json(cls, field: Field, kernel: Kernel, width: int, labels: tuple[str, str]) -> Self:
        count = 0 if kernel.is_linear else len(field["vectors"].items())
        counters = [field[name].number() for name in ("evaluations", "cache_hits")]
        if not all(map(float.is_integer, counters)):
            field.refuse("needs whole numbers for evaluations and cache_hits")
        calibrator, target = field.optional("calibrator"), Attribute("class", "nominal", labels)
        return cls(
            field["coefficients"].vector(width if kernel.is_linear else count),
            field["vectors"].matrix(count, width) if count else np.empty((0, width)),
            field["print_order"].indices(count, count),
            field["bias"].number(),
            int(counters[0]),
            int(counters[1]),
            field["total_weight"].number(),
            LogisticParameters.from_json(calibrator, OUTPUT, target) if calibrator else None,
        )


@dataclass(frozen=True, eq=False)
class SMOParameters(Parameters):
    """``machines`` are for the classes (0, 1), (0, 2), ..., (1, 2), ..., or None with no rows.

    WEKA prints an extra space in each support vector where the class stands, unless that is last.
    """

    preparation: Preparation
    kernel: Kernel
    machines: tuple[Machine | None, ...]
    class_position: int | None = field(default=None, compare=False)

    @property
    def is_calibrated(self) -> bool:
        return any(machine and machine.calibrator for machine in self.machines)

    def to_json(self) -> dict[str, Any]:
        return {**super().to_json(), "class_position": self.class_position}

    @classmethod
    def from_json(cls, field: Field, attributes: Sequence[Attribute], target: Attribute) -> Self:
        preparation = Preparation.from_json(field["preparation"], attributes)
        kernel, width = Kernel.from_json(field["kernel"]), len(preparation.outputs(attributes))
        stored = field["machines"].items(len(target.labels) * (len(target.labels) - 1) // 2)
        machines = tuple(
            None if each.value is None else Machine.from_json(each, kernel, width, labels)
            for each, labels in zip(stored, combinations(target.labels, 2), strict=True)
        )
        if len({machine.calibrator is None for machine in machines if machine}) != 1:
            field["machines"].refuse("needs a machine, and a calibrator for all or for none")
        position = field.optional("class_position")
        place = whole_number(position, width - 1) if position else None
        return cls(preparation, kernel, machines, place)

    def text(self, header: Dataset) -> str:
        scaling = f"({self.preparation.scaling.tag}d) " if self.preparation.scaling else ""
        names = [scaling + each.name for each in self.preparation.outputs(header.attributes[:-1])]
        parts = ["SMO", f"Kernel used:\n  {self.kernel.text()}"]
        for machine, labels in zip(self.machines, combinations(header.labels, 2), strict=True):
            parts.append(f"Classifier for classes: {', '.join(labels)}")
            parts += (
                self._paragraphs(machine, names)
                if machine
                else ["BinarySMO: No model built yet.\n"]
            )
            if machine and machine.calibrator:
                printed = machine.calibrator.printed(OUTPUT, labels)
                parts.append(f"Calibration model fit to the output:\n{printed}")
            elif self.is_calibrated:
                parts.append("No calibration model has been fit.\n")
        return "\n\n".join([*parts, ""])

    def _paragraphs(self, machine: Machine, names: Sequence[str]) -> Iterator[str]:
        yield "BinarySMO"
        bias = (
            f" - {aligned(machine.bias, 12, 4)}"
            if machine.bias > 0
            else f" + {aligned(-machine.bias, 12, 4)}"
        )
        if self.kernel.is_linear:
            yield "Machine linear: showing attribute weights, not support vectors."
            pairs = zip(machine.coefficients.tolist(), names, strict=True)
            terms = " + ".join(
                f"{aligned(value, 12, 4)} * {name}\n" for value, name in pairs if value
            )
            yield f"{'   ' if terms else ''}{terms}{bias}"
        else:
            terms = "".join(self._vector_line(machine, index) for index in machine.print_order)
            yield terms.removeprefix(" + ") + bias
            yield f"Number of support vectors: {len(machine.vectors)}"
        work = f"Number of kernel evaluations: {machine.evaluations}"
        if machine.cache_hits >= 0 and machine.evaluations > 0:
            share = 1 - machine.evaluations / (machine.cache_hits + machine.evaluations)
            work += f" ({fixed(share * 100, 3)}% cached)"
        yield work

    def _vector_line(self, machine: Machine, index: int) -> str:
        cells = [fixed(value, 6) for value in machine.vectors[index].tolist()]
        cells.insert(len(cells) if self.class_position is None else self.class_position, "")
        value = float(machine.coefficients[index])
        sign, size = "+" if value > 0 else "-", aligned(abs(value), 12, 4)
        return f" {sign} {size} * <{' '.join(cells)}> * X]\n"
