"""What the calculators' answers share."""

from audit.toolbox import ToolResult
from broker.planning.plan import Ask, Slots
from broker.writing.assumptions import say_assumptions
from broker.writing.reply import Reply
from proppie.drafts import Style


def with_loose(ask: Ask, reply: Reply, **slots: str) -> Ask:
    """Give unmarked figures the meaning that this question implies, and remember it."""
    return remembered(ask, reply, ask.slots.adopting(**slots))


def remembered(ask: Ask, reply: Reply, slots: Slots) -> Ask:
    ask = ask.model_copy(update={"slots": slots})
    reply.memory.note(ask)
    return ask


def ask_once(ask: Ask, reply: Reply, question: str, *wanted: str) -> None:
    """A bare figure in the reply fills whichever of the `wanted` slots it suits."""
    reply.start()
    reply.say(question)
    slots = ask.slots.model_copy(update={"awaited": wanted})
    reply.wait_for(ask.model_copy(update={"slots": slots}))


def say_if_any(reply: Reply, result: ToolResult, wording: str, **attributes: str) -> bool:
    """Say a sentence if the result has all its figures. `name__range` asks for the range."""
    facts = {}
    for name, attribute in attributes.items():
        key, _joint, qualifier = attribute.partition("__")
        if (fact := result.fact(key, qualifier)) is None:
            return False
        facts[name] = fact
    reply.say(wording, **facts)
    return True


def say_small_print(reply: Reply, result: ToolResult) -> None:
    texts = [(fact.attribute.partition("_")[2], fact) for fact in result.facts]
    for kind, style in (("warning", Style.WARNING), ("note", Style.TEXT)):
        for fact in (fact for each, fact in texts if each == kind):
            reply.say_apart(style, "{text}", text=fact)
    say_assumptions(reply, [fact for each, fact in texts if each == "assumption"])
    reply.start()
