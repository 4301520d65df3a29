"""One socket's side of the conversation with a table: each message in, and its answers."""

import asyncio
import logging
from collections.abc import Callable
from typing import Annotated

from fastapi.requests import HTTPConnection
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from ..rules import IllegalMove, InputError, Problem, check, parse_rows, view
from ..rules.notation import write_rows
from ..store.database import StoreError
from ..tables.commands import Command, CommandId, HintCommand, RematchCommand
from ..tables.decisions import running
from ..tables.drafts import face_down
from ..tables.events import Output
from ..tables.notices import Drafted
from ..tables.refusals import Refusal
from ..tables.room import Room, Scene
from ..words import words
from . import protocol
from .coach_hints import hint_answer
from .limits import MAX_MESSAGE_BYTES, client, message_rate, require_shallow
from .messages import problem_infos, state_message
from .players import player
from .preferences import language
from .refusals import worded
from .services import services

log = logging.getLogger(__name__)

_MESSAGE: TypeAdapter[protocol.ClientMessage] = TypeAdapter(
    Annotated[protocol.ClientMessage, Field(discriminator="type")]
)


class Visitor:
    def __init__(self, socket: HTTPConnection, room: Room, send: Callable[[Output], None]) -> None:
        self.player = player(socket)
        self._services, self._client = services(socket), client(socket)
        self._room, self._words, self._send = room, words(language(socket)), send
        self._chosen: int | None = None
        self._rate = message_rate()

    @property
    def seat(self) -> int | None:
        """The seat looked at. It is worked out each time, because seats change hands."""
        held = self._room.log.state.setup.held_by(self.player)
        return held[0] if len(held) == 1 else self._chosen if self._chosen in held else None

    def show(self, scene: Scene) -> None:
        self._send(state_message(scene, self.player, self.seat))

    def show_draft(self, draft: Drafted) -> None:
        if draft.seat != self.seat:
            self._send(protocol.SeenDraft(seat=draft.seat, table=draft.rows))

    async def receive(self, data: bytes) -> None:
        """Answer one message, whatever it holds."""
        try:
            self._rate.take()
            await self._obey(_decode(data))
        except IllegalMove as illegal:
            problems = problem_infos(
                illegal.problems, self._room.log.state.setup.rules, self._words
            )
            self._refuse(data, "illegal", problems[0].message, problems)
        except (InputError, StoreError, ValidationError) as error:
            self._refuse(data, *worded(error, self._words), [])
        except Exception:
            # Closing the socket would have the browser reconnect and send it again, for ever.
            log.exception("A message could not be answered.")
            self._refuse(data, *worded(Refusal("server-fault"), self._words), [])

    async def _obey(self, message: protocol.ClientMessage) -> None:
        match message:
            case protocol.Ping():
                self._send(protocol.Pong())
            case protocol.Look():
                self._look(message.seat)
            case protocol.Draft():
                await self._judge(message)
            case _:
                await self._command(message)

    async def _command(self, command: Command) -> None:
        if isinstance(command, RematchCommand):
            self._services.limits.new_tables.take(self._client)
        revision = await self._services.hall.command(self._room, command, self.player, self.seat)
        if isinstance(command, HintCommand):
            await self._hint(command, revision)
        self._send(protocol.Ack(id=command.id, revision=revision))

    async def _hint(self, command: HintCommand, revision: int) -> None:
        state = self._room.log.state
        # Repeating an old command must not fetch a new hint, of which nobody would be told.
        told = any(e.type == "hinted" and e.revision == revision for e in self._room.log.events)
        if told and state.played < revision and state.turn == self.seat:
            seen = view(running(state).round, self.seat)
            hint = await asyncio.get_running_loop().run_in_executor(
                self._services.hall.thinkers, hint_answer, seen, command.level, self._words
            )
            self._send(protocol.HintAnswer(id=command.id, hint=hint.model_dump(mode="json")))

    def _look(self, seat: int | None) -> None:
        if seat is not None and seat not in self._room.log.state.setup.held_by(self.player):
            raise Refusal("not-your-seat")
        self._chosen = seat
        self.show(self._room.scene())

    async def _judge(self, draft: protocol.Draft) -> None:
        state, seat = self._room.log.state, self.seat
        if seat is None:
            raise Refusal("not-your-seat")
        seen = view(running(state).round, seat)
        rows = parse_rows(write_rows(draft.table))
        if state.turn is None:
            problems = [Problem("round-over")]
        else:
            problems = await asyncio.to_thread(check, seen.position, rows, seen.rules)
        infos = problem_infos(problems, seen.rules, self._words)
        self._send(protocol.Verdict(serial=draft.serial, revision=state.revision, problems=infos))
        if seen.turn == seat and seen.phase == "play" and not state.bot(seat):
            hidden = face_down(rows, seen.table, set(draft.from_rack))
            self._room.share_draft(Drafted(seat=seat, played=state.played, rows=hidden))

    def _refuse(
        self, data: bytes, code: str, message: str, problems: list[protocol.ProblemInfo]
    ) -> None:
        self._send(protocol.Refused(id=_id_in(data), code=code, message=message, problems=problems))


def _decode(data: bytes) -> protocol.ClientMessage:
    if len(data) > MAX_MESSAGE_BYTES:
        raise Refusal("too-large", most=MAX_MESSAGE_BYTES)
    try:
        return _MESSAGE.validate_json(data)
    except ValidationError:
        require_shallow(data.decode(errors="replace"))
        raise


class _AnyCommand(BaseModel):
    id: CommandId


def _id_in(data: bytes) -> str | None:
    """So that the sender of a refused command can stop waiting for it."""
    try:
        return _AnyCommand.model_validate_json(data).id
    except ValidationError:
        return None
