"""Work is queued by its kind, so that what is slow never stands before what someone waits for."""

from enum import StrEnum


class Queue(StrEnum):
    CHAT = "chat"
    SIMULATION = "simulation"
    # Short chores that must run on time, such as sealing the log.
    UPKEEP = "upkeep"
    OCR = "ocr"
    # Imports, and any task that has no route.
    BULK = "bulk"


PROMPT = (Queue.CHAT, Queue.SIMULATION, Queue.UPKEEP)
SLOW = (Queue.OCR, Queue.BULK)

# By a task's name.
ROUTES = {
    "broker.tasks.whatsapp.*": Queue.CHAT,
    "*.simulation_run": Queue.SIMULATION,
    "analytix.tasks.jobs.*": Queue.SIMULATION,
    "analytix.tasks.jobs.jobs_sweep": Queue.UPKEEP,
    "audit.tasks.log_seal": Queue.UPKEEP,
    "canonical.tasks.uploads.uploads_sweep": Queue.UPKEEP,
    "proppie.tasks.discards_sweep": Queue.UPKEEP,
    "fractional.tasks.summaries_sweep": Queue.UPKEEP,
    "documents.tasks.papers.papers_sweep": Queue.UPKEEP,
    "documents.tasks.papers.paper_reading": Queue.OCR,
    "documents.tasks.library.ocr_sweep": Queue.OCR,
}
