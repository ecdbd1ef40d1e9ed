import asyncio

from proppie.limits.sockets import OPEN_ALLOWANCE, OPENING_ALLOWANCE, sockets_limited


class Door:
    def __init__(self):
        self.entered, self.leave = asyncio.Queue(), asyncio.Event()
        self.application = sockets_limited(self.stay)

    async def stay(self, scope, receive, send):
        self.entered.put_nowait(None)
        await self.leave.wait()

    async def knock(self, address="192.0.2.1"):
        """The refusal, or nothing for a socket that was let in."""
        sent = []

        async def send(message):
            sent.append(message)

        scope = {"client": (address, 1), "extensions": {"websocket.http.response": {}}}
        await self.application(scope, None, send)
        return sent and f"{sent[0]['status']} {sent[1]['body'].decode()}"


async def test_one_network_holds_only_so_many_sockets(services, settings):
    settings.CHAT_ADDRESS_RATE, door = 1, Door()
    addresses = ["192.0.2.1"] * OPEN_ALLOWANCE + ["192.0.2.2"]
    held = [asyncio.create_task(door.knock(address)) for address in addresses]
    for _ in held:
        await asyncio.wait_for(door.entered.get(), 60)
    assert await door.knock() == "429 One network may hold 4 sockets open."
    door.leave.set()
    assert not any(await asyncio.gather(*held))
    assert not await door.knock()


async def test_one_network_opens_only_so_many_a_minute(services, settings):
    settings.CHAT_ADDRESS_RATE, door = 1, Door()
    door.leave.set()
    assert not any([await door.knock() for _ in range(OPENING_ALLOWANCE)])
    assert "is 10 a minute" in await door.knock()
    assert door.entered.qsize() == OPENING_ALLOWANCE
