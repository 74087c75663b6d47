"""`veil run` with another pause before its later edits to messages: paced.py SECONDS."""

import sys
from functools import partial
from unittest.mock import patch

from bot.client import Veil
from bot.host.cli import main

pause, sys.argv[1:] = float(sys.argv[1]), ["run"]
with patch("bot.host.process.Veil", partial(Veil, pause=pause)):
    sys.exit(main())
