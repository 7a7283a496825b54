"""Putting tokens on a map, changing them and taking them off."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.refusal import Refusal
from vtt.maps.board import Board, Piece
from vtt.maps.commands.editing import OnScene, check_count, check_runs, map_command, on_the_map
from vtt.maps.features import Code, Point
from vtt.maps.limits import MOST_TOKENS
from vtt.maps.models import Token
from vtt.table.acts import Act

Cells = Annotated[float, Field(ge=0, le=1000)]


class Place(OnScene):
    tokens: Annotated[dict[Code, Point], Field(min_length=1, max_length=MOST_TOKENS)]


class Chosen(OnScene):
    tokens: Annotated[frozenset[Code], Field(min_length=1, max_length=MOST_TOKENS)]


class Adjust(Chosen):
    size: Annotated[float, Field(ge=0.25, le=20)] | None = None
    night_sight: Cells | None = None
    torch: Cells | None = None


@map_command("place", Place)
def place(act: Act, board: Board, wish: Place) -> Board:
    new = wish.tokens.keys() - board.pieces.keys()
    if len(new) < len(wish.tokens):
        raise Refusal("already_placed", "That character is already on this map.")
    check_count(len(board.pieces) + len(new), MOST_TOKENS, "tokens")
    characters = act.campaign.characters.filter(code__in=new, deleted=False).order_by("pk")
    found = list(characters.values_list("pk", "code", "name", "npc"))
    if len(found) < len(new):
        raise Refusal("unknown_character", "That character has been deleted.")
    places = [on_the_map(board, wish.tokens[code]) for _, code, *_ in found]
    tokens = Token.objects.bulk_create(
        Token(scene_id=board.plan.scene_id, character_id=row[0], x=x, y=y)
        for row, (x, y) in zip(found, places, strict=True)
    )
    placed = {
        code: Piece(token.pk, code, name, npc, token.x, token.y)
        for token, (_, code, name, npc) in zip(tokens, found, strict=True)
    }
    return replace(board, pieces={**board.pieces, **placed})


@map_command("adjust", Adjust)
def adjust(act: Act, board: Board, wish: Adjust) -> Board:
    check_runs(act.table, act.viewer, board, wish.tokens)
    changes = wish.model_dump(exclude={"scene", "tokens"}, exclude_none=True)
    Token.objects.filter(pk__in=[board.pieces[code].id for code in wish.tokens]).update(**changes)
    adjusted = {code: replace(board.pieces[code], **changes) for code in wish.tokens}
    return replace(board, pieces={**board.pieces, **adjusted})


@map_command("remove", Chosen)
def remove(act: Act, board: Board, wish: Chosen) -> Board:
    Token.objects.filter(scene=board.plan.scene_id, character__code__in=wish.tokens).delete()
    return replace(board, pieces={c: p for c, p in board.pieces.items() if c not in wish.tokens})
