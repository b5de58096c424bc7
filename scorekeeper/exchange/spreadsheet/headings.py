"""What a spreadsheet's columns may be called, in English, Spanish and Portuguese."""

import re
from collections.abc import Sequence

from scorekeeper.exchange.spreadsheet.names import match_key

#: Each word is spelt as `match_key` leaves it. Where a file has two for one thing, the earlier wins.
_WORDS = {
    "round": "round rnd rounds ronda rodada hand mano mao deal",
    "side": "side team equipo equipe equipa time lado bando pareja dupla",
    "player": "player jugador jogador name nombre nome",
    "players": "players jugadores jogadores names nombres nomes",
    "total": "total score points pts roundtotal roundscore totalscore totalpoints "
    "puntos puntuacion puntaje pontos pontuacao",
    "game": "game partida juego jogo match",
    "date": "date fecha data day dia",
    "rules": "rules reglas regras",
    "sum": "total totals totales totais sum suma soma subtotal final grandtotal runningtotal finalscore",
    # Columns of a score pad that may hold numbers, and are not sides.
    "aside": "note notes nota notas comment comments dealer minimum min meld opening minimo apertura "
    "abertura difference diff diferencia diferenca "
    "lead margin id year ano table mesa winner ganador vencedor",
}
_KNOWN = {meaning: words.split() for meaning, words in _WORDS.items()}
_HEADING_EXTRAS = re.compile(
    r"\(.*\)|\[.*\]|\s(?:no|nº|num|number|id)\.?$|^(?:nº|no\.)(?: d[aeo])?\s", re.IGNORECASE
)


def is_heading_for(cell: str, meaning: str) -> bool:
    return _word(cell) in _KNOWN[meaning]


def is_known_heading(cell: str) -> bool:
    return any(is_heading_for(cell, meaning) for meaning in _KNOWN)


def columns_for(header: Sequence[str], meaning: str) -> list[int]:
    """The columns that can mean this, likeliest first."""
    words = [_word(cell) for cell in header]
    if not {"rodada", "mao", "pontos", "pontuacao"} & set(words):
        # "Time" is a team only in Portuguese.
        words = ["" if word == "time" else word for word in words]
    return [place for known in _KNOWN[meaning] for place, word in enumerate(words) if word == known]


def _word(cell: str) -> str:
    return match_key(_HEADING_EXTRAS.sub("", cell[:100]))
