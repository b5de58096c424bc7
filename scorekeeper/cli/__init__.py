"""The `scorekeeper` command."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module

from scorekeeper.cli.arguments import parse
from scorekeeper.cli.errors import CommandError
from scorekeeper.cli.files import abandon_standard_output
from scorekeeper.parsing.phrases import InputError
from scorekeeper.wording.language import describe_error, using_language


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = parse(sys.argv[1:] if arguments is None else arguments)
    # Each command is imported only when it runs, so that `judge` never waits for Flask.
    module, function = options.run.split(":")
    command = getattr(import_module(f"scorekeeper.cli.commands.{module}"), function)
    with using_language(getattr(options, "lang", "en")):
        try:
            return int(command(options) or 0)
        except InputError as error:
            print(describe_error(error), file=sys.stderr)
            return 2
        except CommandError as failure:
            print(failure, file=sys.stderr)
            return 1
        except BrokenPipeError:
            # The reader, such as `head`, has had enough.
            abandon_standard_output()
            return 1
        except KeyboardInterrupt:
            return 130
