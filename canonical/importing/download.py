import time
import zlib
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urlsplit

from canonical.importing.incoming import check_file_size
from canonical.parsing import limits
from canonical.parsing.errors import FileRefusedError

if TYPE_CHECKING:
    import httpx

_SILENCE_SECONDS = 20
_HEADERS = {"User-Agent": "PropPie", "Accept-Encoding": "identity"}
_INFLATED = ("gzip", "x-gzip", "deflate")


class Fetched(NamedTuple):
    data: bytes
    etag: str
    last_modified: str


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def public_url(url: str) -> str:
    """The address without its login, which must reach no report, log or citation."""
    scheme, _, rest = url.partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


def url_file_name(url: str) -> str:
    parts = urlsplit(public_url(url))
    return unquote(parts.path.rstrip("/").rpartition("/")[2]) or parts.netloc


def download(url: str) -> bytes:
    if fetched := fetch(url):
        return fetched.data
    raise FileRefusedError("The server answered 304 Not Modified, and sent no file.")


def fetch(url: str, *, etag: str = "", last_modified: str = "") -> Fetched | None:
    """Get a file, within the limits on size, time and redirects. None if it has not changed."""
    import httpx

    conditions = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    body = bytearray()
    try:
        with (
            httpx.Client(timeout=_SILENCE_SECONDS, headers=_HEADERS) as client,
            closing(_opened(client, url, {k: v for k, v in conditions.items() if v})) as response,
        ):
            if response.status_code == httpx.codes.NOT_MODIFIED:
                return None
            if not response.is_success:
                answer = f"{response.status_code} {response.reason_phrase}"
                raise FileRefusedError(f"The server answered {answer}.")
            declared = response.headers.get("Content-Length", "")
            check_file_size(int(declared) if declared.isdecimal() else 0)
            for chunk in _pieces(response):
                body += chunk
                check_file_size(len(body))
                if time.monotonic() > deadline:
                    raise FileRefusedError(
                        f"The download took more than {limits.DOWNLOAD_SECONDS} seconds."
                    )
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, zlib.error) as error:
        raise FileRefusedError(f"The download failed: {error or type(error).__name__}") from error
    headers = response.headers
    return Fetched(bytes(body), headers.get("ETag", ""), headers.get("Last-Modified", ""))


def _opened(client: "httpx.Client", url: str, headers: dict[str, str]) -> "httpx.Response":
    """Left to follow a redirect itself, httpx would read all of its body first."""
    request = client.build_request("GET", url, headers=headers)
    for _ in range(limits.REDIRECTS + 1):
        response = client.send(request, stream=True)
        if response.next_request is None:
            return response
        response.close()
        request = response.next_request
    raise FileRefusedError(f"The address redirects more than {limits.REDIRECTS} times.")


def _pieces(response: "httpx.Response") -> Iterator[bytes]:
    """Some servers compress though asked not to, and httpx would unpack any amount at once."""
    named = response.headers.get_list("Content-Encoding", split_commas=True)
    codings = [each for each in map(str.lower, named) if each in (*_INFLATED, "br", "zstd")]
    if not codings:
        yield from response.iter_raw()
        return
    if codings[1:] or codings[0] not in _INFLATED:
        raise FileRefusedError(f"The server packed it as {', '.join(codings)}. Download it first.")
    # The flag accepts either gzip's header or zlib's.
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
    for packed in response.iter_raw():
        yield inflater.decompress(packed, limits.MEGABYTE)
        while not inflater.eof and (
            piece := inflater.decompress(inflater.unconsumed_tail, limits.MEGABYTE)
        ):
            yield piece
        if inflater.eof:
            return
    raise FileRefusedError("The download was cut short.")
