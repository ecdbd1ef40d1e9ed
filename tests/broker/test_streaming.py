import asyncio
from contextlib import suppress

from asgiref.sync import async_to_sync, sync_to_async
from channels.layers import InMemoryChannelLayer, get_channel_layer

from broker.models import Turn
from broker.services.turns import turn_begin
from broker.streaming import turn_stream
from tests.broker.talking import Buyer


class SlowToStart(InMemoryChannelLayer):
    """Its first message never gets through."""

    def __init__(self):
        super().__init__()
        self.is_sending = asyncio.Event()

    async def group_send(self, group, message):
        if not self.is_sending.is_set():
            self.is_sending.set()
            await asyncio.Future()


def test_a_form_turn_is_finished_if_its_browser_leaves_in_mid_message(db, settings):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": f"{__name__}.SlowToStart"}}
    turn, _is_new = turn_begin(conversation=Buyer().conversation, message="Hello")

    async def serve_and_hang_up():
        view = asyncio.create_task(sync_to_async(turn_stream)(turn=turn))
        await get_channel_layer().is_sending.wait()
        view.cancel()
        with suppress(asyncio.CancelledError):
            await view

    async_to_sync(serve_and_hang_up)()
    assert Turn.objects.get().status == Turn.Status.ANSWERED
