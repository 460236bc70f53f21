"""WEKA's results from Python, on real WEKA or on a bit-identical native engine."""

import copyreg
import sys
from importlib import import_module

import lazy_loader

# The names are listed in __init__.pyi and imported on first use, which keeps start-up short.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
# lazy_loader gives the module a class of its own, which joblib and Dask could not send to workers.
if type(_self := sys.modules[__name__]) is not type(sys):
    copyreg.pickle(type(_self), lambda module: (import_module, (module.__name__,)))
