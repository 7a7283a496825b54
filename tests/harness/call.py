"""The far end of `Server.run`."""

import pickle
import sys
from contextlib import redirect_stdout

import django

if __name__ == "__main__":
    django.setup()
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    with redirect_stdout(sys.stderr):
        result = function(*args, **kwargs)
    pickle.dump(result, sys.stdout.buffer)
