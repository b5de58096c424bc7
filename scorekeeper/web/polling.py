"""Answer "has this game changed?" as cheaply as it can be answered."""

from collections.abc import Callable

from flask import Response, request

from scorekeeper.services.shelf import OpenGame
from scorekeeper.web.context import services
from scorekeeper.wording.language import language


def tag_of(opened: OpenGame) -> str:
    return f'"{opened.version}-{language()}"'


def unless_unchanged(key: str, render: Callable[[OpenGame], Response]) -> Response:
    opened = services().games.open(key)
    tag = tag_of(opened)
    response = (
        Response(status=304) if tag in request.environ.get("HTTP_IF_NONE_MATCH", "") else render(opened)
    )
    response.headers["ETag"] = tag
    return response
