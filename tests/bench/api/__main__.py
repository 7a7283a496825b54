import os
from importlib import import_module

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
import_module("tests.bench.api.workload").report()
