from wekabridge.algorithms.ada_boost.parameters import AdaBoostM1Parameters
from wekabridge.algorithms.catalogue import read_parameters
from wekabridge.algorithms.zero_r import from_weka as zero_r
from wekabridge.java.objects import JavaObject, field, floats


def read(classifier: JavaObject) -> AdaBoostM1Parameters | None:
    count = int(field(classifier, "m_NumIterationsPerformed"))
    trained = list(field(classifier, "m_Classifiers"))[:count]
    members = tuple(member for member in map(read_parameters, trained) if member is not None)
    if len(members) < count:
        return None
    priors = None if count else zero_r.read(field(classifier, "m_ZeroR")).priors
    return AdaBoostM1Parameters(members, floats(field(classifier, "m_Betas"))[:count], priors)
