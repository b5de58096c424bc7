import pytest

from scorekeeper.parsing.phrases import InputError
from scorekeeper.parsing.text import decode
from scorekeeper.wording.language import say

NAMES = ["Inês", "José", "JOÃO", "Zoë", "Conceição", "Ángel", "Begoña", "O’Neil", "Antônio", "Zé"]
SHAPES = [
    "Round,Ana,NAME\n1,1250,495\n",
    ";;;;;;;;;;;;\r\nRodada;NAME & Bo;Cy & Di\r\n" + "1;1.250;495\r\n" * 301,
    'name = "NAME"\n',
    "# " + "=" * 70 + '\nname = “NAME”\nextends = "family"\n',
    '{"ask": "meld", "rules": {"name": "NAME"}, "cards": "K K 2"}\n',
]
FILES = [shape.replace("NAME", name) + end for shape in SHAPES for name in NAMES for end in ("", "\n")]


def told(content):
    try:
        return say(decode(content).warning())
    except InputError as error:
        return say(error.reason)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_short_file_with_one_accented_name_is_read_exactly(encoding):
    for file in FILES:
        decoded = decode(file.encode(encoding))
        assert decoded.text == file
        assert (decoded.warning() is not None) == (encoding == "cp1252")


def test_mac_roman_is_never_garbled_in_silence():
    for file in FILES:
        assert "it as UTF-8" in told(file.encode("mac_roman"))


@pytest.mark.parametrize("stray", [b"\x81", b"\xa0", b"\xe9", b"\xff"])
def test_a_stray_byte_in_utf_8_is_never_passed_over(stray):
    for file in FILES:
        assert "it as UTF-8" in told(file.encode() + stray)


def test_the_warning_shows_the_words_as_they_were_read():
    assert told("Round,Inês,Bo\n1,5,10\n".encode() + b"\xa0").endswith(": InÃªs")
    assert told("Round,José,Zoë\n1,5,10\nJosé".encode("cp1252")).endswith(": José, Zoë")


@pytest.mark.parametrize(
    "text", ['{"ask": "meld", "cards": "A♠, K♠"}\n', "Round,Ana,Иван\n", 'name = "ÁÉÍ"\n', "#." * 40, ""]
)
def test_valid_utf_8_is_utf_8_however_odd_it_looks(text):
    assert decode(text.encode()) == (text, "utf_8")
