import pytest

from give.llm import llm_system
from give.testing import Chat
from tests.support.llm import CHAT, model_server


@pytest.mark.parametrize(
    ("language", "ending"), [("en-GB", "Sell tea."), ("de", "die Anrede „Sie“."), ("ar", "tag is ar.")]
)
async def test_the_prompt_asks_for_the_studys_language(language, ending):
    async with model_server(lambda text: "Hi") as server:
        chat = Chat(llm_system("dialog", server.client(prompt="Sell tea.")))
        chat.language = language
        async with chat:
            pass
    prompt = server.bodies(CHAT)[-1]["messages"][0]["content"]
    assert prompt.startswith("Sell tea.")
    assert prompt.endswith(ending)
