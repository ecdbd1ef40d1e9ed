"""What is measured. Each target is a bucket's bound, and no label takes a value from a user."""

from proppie.monitoring.instruments import Counter, Histogram
from proppie.queues import Queue

SURFACES = ("broker", "api", "analytix", "fractional", "desk")
KINDS = ("simple", "complex")
SECONDS = (0.025, 0.1, 0.3, 0.8, 2, 3, 5, 8, 15, 60)
RUPEES = (0, 0.01, 0.05, 0.1, 0.5, 2, 5, 20)

REQUESTS = Counter(
    "requests", "HTTP responses.", surface=SURFACES, status=("2xx", "3xx", "4xx", "5xx")
)
REQUEST_SECONDS = Histogram("request_seconds", "Time to a response.", SECONDS, surface=SURFACES)
API_RUPEES = Histogram("api_call_rupees", "Spent on models for one API call.", RUPEES)

TURNS = Counter("turns", "Broker turns, on every channel.", outcome=("answered", "failed"))
TURN_SECONDS = Histogram("turn_seconds", "Time to a whole answer.", SECONDS, kind=KINDS)
TURN_RUPEES = Histogram("turn_rupees", "Spent on models for one answer.", RUPEES, kind=KINDS)
FIRST_TOKEN_SECONDS = Histogram("first_token_seconds", "Time to the first verified part.", SECONDS)
GENERATION_SECONDS = Histogram("generation_seconds", "Time to write one text.", SECONDS, task=())

VERIFIER_SECONDS = Histogram("verifier_seconds", "Time to verify a draft.", (0.005, *SECONDS[:4]))
SENTENCES = Counter("sentences", "Sentences verified.", verdict=("passed", "rejected"))
TOOL_CALLS = Counter("tool_calls", "Tool calls.", tool=(), outcome=())
MODEL_CALLS = Counter("model_calls", "Calls to a provider.", model=(), outcome=())
MODEL_RUPEES = Counter("model_rupees", "Spent on models, for any purpose.")

TASKS = Counter("tasks", "Tasks run.", task=(), outcome=())
QUEUE_WAIT_SECONDS = Histogram(
    "queue_wait_seconds", "Time from due to started.", (0.1, 1, 3, 10, 60, 600), queue=Queue
)
