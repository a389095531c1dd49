import sys

from blooms_learn.cli.commands import main

sys.exit(main())
