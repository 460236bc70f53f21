"""What can go wrong between a configuration and its result."""

from wekabridge_arff.errors import InputError


class SpecError(InputError):
    """A class, option or setting that is mistyped or out of range."""


class UnsupportedError(SpecError):
    """Something that WEKA has and the native engine does not implement."""


class TrainingError(InputError):
    """A scheme cannot be trained or evaluated on this data."""

    def __str__(self) -> str:
        message = super().__str__()
        if "numeric class" not in message:
            return message
        return f"{message} If its numbers are labels, name it in --nominal (in Python, nominal=)."


class EngineError(RuntimeError):
    """An engine failed for a reason other than its input, such as a worker that died."""
