"""What a server stops taking first, so that the games in play can always be saved."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from scorekeeper.ledger.refusals import LimitReached
from scorekeeper.rules.phrases import Phrase
from scorekeeper.services.access import Forbidden

RESERVED_BYTES = 200_000_000


@dataclass
class Quotas:
    folder: Path
    new_groups: bool = True

    def check_new_game(self, new_group: bool) -> None:
        if new_group and not self.new_groups:
            raise Forbidden(Phrase("This server starts no new groups. Scan your group’s code first."))
        if shutil.disk_usage(self.folder).free < RESERVED_BYTES:
            raise LimitReached(Phrase("The disk is nearly full, so no new game can be started."))
