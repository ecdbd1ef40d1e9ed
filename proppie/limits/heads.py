"""Uvicorn's quicker HTTP parser keeps a request's address and headers however long they grow."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD = 64 * 1024


class BoundedHeads(HttpToolsProtocol):
    """Hang up on a head, or a chunked body's trailer, that does not end."""

    unfinished = 0

    def data_received(self, data: bytes) -> None:
        self.unfinished += len(data)
        super().data_received(data)
        if self.unfinished > LARGEST_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The headers are larger than {LARGEST_HEAD >> 10} KB.")

    def on_headers_complete(self) -> None:
        self.unfinished = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self.unfinished = 0
        super().on_body(body)
