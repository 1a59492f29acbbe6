import sys

from .cli.main import main

__stops__ = "in calls"

sys.exit(main())
