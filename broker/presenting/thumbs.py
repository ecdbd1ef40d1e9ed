from django.utils.crypto import salted_hmac

from broker.models import Turn


def thumb_token(turn: Turn) -> str:
    return salted_hmac("broker.thumb", str(turn.trace_id), algorithm="sha256").hexdigest()
