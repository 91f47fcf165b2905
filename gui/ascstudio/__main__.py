"""The program's process. A command may run for a fifth of a second, so its start and its end count."""

import atexit
import gc
import os
import sys
from contextlib import suppress


def run() -> None:
    statuses: list[int] = []

    @atexit.register
    def leave() -> None:
        """The last of the exit handlers. Python would go on to free every module, which only Qt needs."""
        if statuses and "PySide6" not in sys.modules:
            with suppress(OSError, AttributeError):
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(statuses[0])

    gc.disable()
    from ascstudio.cli import main
    from ascstudio.startup import end_start

    end_start()
    try:
        main()
    except SystemExit as end:
        statuses += [end.code] if isinstance(end.code, int) else []
        raise


if __name__ == "__main__":
    run()
