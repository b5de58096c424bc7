"""What a spreadsheet's columns, rows and rounds may be called, in English, Spanish and Portuguese."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from scorekeeper.exchange.spreadsheet.figures import whole_number
from scorekeeper.exchange.spreadsheet.names import match_key, words_in

#: Each word is spelt as `match_key` leaves it. Where a file has two for one thing, the earlier wins.
_WORDS = {
    "round": "round rnd rounds ronda rodada hand mano mao deal rd hands rondas rodadas manos maos",
    "side": "side team equipo equipe equipa time lado bando pareja dupla teams equipos parejas duplas",
    "player": "player jugador jogador name nombre nome",
    "players": "players jugadores jogadores names nombres nomes partners",
    "total": "total score points pts roundtotal roundscore totalscore totalpoints "
    "puntos puntuacion puntaje pontos pontuacao",
    "game": "game partida juego jogo match",
    "date": "date fecha data day dia",
    "rules": "rules reglas regras",
    "sum": "total totals totales totais sum suma soma subtotal final grandtotal runningtotal finalscore "
    "tot running cumulative acumulado",
    "whole_game": "finalscore puntuacionfinal pontuacaofinal",
    "minimum": "minimum min meld opening minimo apertura abertura",
    "counter": "session week wk night gm games sesion semana sem noche jornada sessao noite partidas jogos",
    "winner": "winner winners won ganador ganadores gano vencedor vencedores ganhador",
    "loser": "loser losers lost perdedor perdedores",
    # Columns and rows that may hold numbers, and are not scores.
    "aside": "note notes nota notas comment comments dealer difference diff diferencia diferenca "
    "lead margin id year ano table mesa season temporada spread wonby margen margem rank place "
    "average avg mean promedio media wins gameswon victorias vitorias best highest lowest puesto lugar",
    "tally": "wins gameswon gamesplayed played average avg victorias ganadas promedio vitorias media",
    "summary": "summary standings stats statistics totals leaderboard ranking records resumen totales "
    "clasificacion estadisticas resumo totais classificacao estatisticas",
}
_KNOWN = {meaning: words.split() for meaning, words in _WORDS.items()}
_HEADING_EXTRAS = re.compile(
    r"\(.*\)|\[.*\]|\s(?:no|nº|num|number|id)\.?$|^(?:nº|no\.)(?: d[aeo])?\s", re.IGNORECASE
)
_ORDINALS = {
    word: number
    for number, words in enumerate(
        (
            "one first i uno primera primero um primeira",
            "two second ii dos segunda segundo dois",
            "three third iii tres tercera tercero terceira",
            "four fourth iv cuatro cuarta cuarto quatro quarta",
            "five fifth v cinco quinta",
            "six sixth vi seis sexta",
        ),
        1,
    )
    for word in words.split()
}
_BESIDE_A_NUMBER = {"st", "nd", "rd", "th", "o", "a", "ra", "da", "ta", "er", "no", "n", "de"}
_BESIDE_A_ROUND = {"r", "h", "m", *_KNOWN["round"], *_KNOWN["minimum"], *_KNOWN["total"]} - {"total"}
_BESIDE_A_GAME = {"g", "w", "j", "p", *_KNOWN["game"], *_KNOWN["counter"]}
_LOWEST_MINIMUM, _HIGHEST_MINIMUM = 30, 300


def is_heading_for(cell: str, *meanings: str) -> bool:
    return any(_word(cell) in _KNOWN[meaning] for meaning in meanings)


def is_known_heading(cell: str) -> bool:
    return is_heading_for(cell, *_KNOWN.keys() - {"summary"})


def has_known_word(cell: str, *meanings: str) -> bool:
    """Whether one of its words has such a meaning, as in "Game total" or "Team 2"."""
    return any(word in _KNOWN[meaning] for word in words_in(cell) for meaning in meanings)


def columns_for(header: Sequence[str], meaning: str) -> list[int]:
    """The columns that can mean this, likeliest first."""
    words = [_word(cell) for cell in header]
    if not {"rodada", "mao", "pontos", "pontuacao"} & {word for cell in header for word in words_in(cell)}:
        # "Time" is a team only in Portuguese.
        words = ["" if word == "time" else word for word in words]
    return [place for known in _KNOWN[meaning] for place, word in enumerate(words) if word == known]


@lru_cache(maxsize=4096)
def round_number(cell: str) -> int | None:
    """From `2`, `2.0`, `2nd`, `R2`, `Round 2 (90)` or `Second hand`. For `Meld 90`, it is 90."""
    return _number_among(cell, _BESIDE_A_ROUND)


@lru_cache(maxsize=4096)
def game_number(cell: str) -> int | None:
    """From `2`, `#2`, `Game 2` or `Wk 2`."""
    return _number_among(cell, _BESIDE_A_GAME)


def names_a_game(cell: str) -> bool:
    """As "Game 2" does, and a bare 2 does not."""
    return bool(game_number(cell)) and not _BESIDE_A_GAME.isdisjoint(words_in(cell))


def are_minimums(numbers: Sequence[int | None]) -> bool:
    """Whether these could be rounds that go by their opening minimums."""
    return bool(numbers) and all(
        number and _LOWEST_MINIMUM <= number <= _HIGHEST_MINIMUM and number % 5 == 0 for number in numbers
    )


def are_rounds(cells: Sequence[str]) -> bool:
    """Whether these name a game's rounds, in order."""
    numbers = [round_number(cell) or 0 for cell in cells]
    rising = are_minimums(numbers) and all(one < other for one, other in pairwise(numbers))
    return len(numbers) > 1 and (rising or numbers == list(range(1, len(numbers) + 1)))


def without_round(cell: str) -> str:
    """The side in a heading such as "Nora R2". Empty where the heading is not of that kind."""
    found = re.fullmatch(r"(.+?)[\s:-]+([^\W\d]+[\s.#]*\d)|([^\W\d]+[\s.#]*\d)[\s:-]+(.+)", cell[:100])
    return (found[1] or found[4]) if found and round_number(found[2] or found[3]) else ""


def without_score(cell: str) -> str:
    """The side in a heading such as "Nora's score" or "Puntos de Nora"."""
    words = cell.split()
    if len(words) > 1 and is_heading_for(words[-1].strip("()"), "total"):
        return re.sub(r"['’]s$", "", " ".join(words[:-1]), flags=re.IGNORECASE)
    if len(words) > 1 and is_heading_for(words[0], "total"):
        return re.sub(r"^d[aeo] ", "", " ".join(words[1:]), flags=re.IGNORECASE)
    return cell


def _number_among(cell: str, allowed: set[str]) -> int | None:
    if (plain := whole_number(cell)) is not None:
        return plain
    words = words_in(cell)
    numbers = [int(word) if word.isdecimal() else _ORDINALS.get(word) for word in words]
    others = {word for word, number in zip(words, numbers, strict=True) if number is None}
    found = [number for number in numbers if number is not None]
    if found and others <= allowed | _BESIDE_A_NUMBER and (len(found) == 1 or are_minimums(found[1:])):
        return found[0]
    return None


@lru_cache(maxsize=4096)
def _word(cell: str) -> str:
    return match_key(_HEADING_EXTRAS.sub("", cell[:100]))
