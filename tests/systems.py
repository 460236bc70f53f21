"""What differs between the systems that the tests run on."""

import os
import signal

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows lacks what this test uses")
#: On Windows, any signal that is sent to another process ends it at once.
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
BLOWS = [pytest.param(KILL, id="kill"), pytest.param(signal.SIGINT, id="ctrl-c", marks=posix_only)]
