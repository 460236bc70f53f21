from wekabridge.algorithms.resample.parameters import ResampleParameters
from wekabridge.java.objects import JavaObject


def read(fitted: JavaObject) -> ResampleParameters:
    return ResampleParameters()
