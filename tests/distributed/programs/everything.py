"""All the checks of collectives and of training, on the backend that is named."""

import sys

import collectives
import training
from checking import run_checks

run_checks(vars(collectives) | vars(training), sys.argv[1])
