"""Two web processes and two workers that share no disk."""

from tests.drills.chat import Buyer, text_of


def test_a_conversation_begun_on_one_web_process_continues_on_the_other(cluster):
    one, other = cluster.webs
    buyer = Buyer(one)
    assert "Kalpit Greens" in text_of(buyer.ask(one, "When will Kalpit Greens be ready?"))
    cluster.kill("web-1")
    try:
        assert "Kalpit Greens" in text_of(buyer.ask(other, "Any complaints against it?"))
    finally:
        cluster.start("web-1")
    assert "Any complaints against it?" in buyer.get(one).text
