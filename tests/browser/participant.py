"""Drives the participant's pages as a person would: by what is on the screen, the keyboard and the mouse."""

import re
from contextlib import asynccontextmanager, nullcontext

from playwright.async_api import expect

from give_schemas import hunt
from tests.support.tutorial import TUTORIAL_COMMANDS

ARROWS = {"forward": "ArrowUp", "backward": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight"}
STEPWISE = re.compile(
    r"(?P<step>Go (?:one|another) step forward)|Turn (?P<turn>left|right)"
    r"|Press the (?:(?P<place>\S+) )?(?P<colour>\w+) button in front of you|Take the trophy"
)
# The greater the sum, the further a box lies towards the places named.
TOWARDS = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1), "hand": (0, 0)}

KEY_MS = 100
"""How long a key is held. Without it, a script would pass the limit on commands a second."""

expect.set_options(timeout=30_000)


class Participant:
    def __init__(self, page):
        self.page = page
        self.instruction = page.get_by_role("log").locator(".latest")
        self.faults = []
        """Uncaught exceptions, and breaches of the content security policy."""
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_breach)

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    async def click(self, name):
        await self.page.get_by_role("button", name=name).click()

    async def press(self, key):
        await self.page.keyboard.press(key, delay=KEY_MS)

    async def sees(self, heading):
        await expect(self.page.get_by_role("heading", name=heading)).to_be_visible()

    async def fill_in(self, title):
        """Gives the second answer to each question that offers a choice."""
        await self.sees(title)
        for question in await self.page.get_by_role("group").all():
            if await question.get_by_role("radio").count():
                await question.get_by_role("radio").nth(1).check(force=True)
        await self.click("Continue")

    async def practise(self):
        """Plays the tutorial by the keyboard alone."""
        await expect(self.instruction).to_contain_text("Welcome")
        for command in TUTORIAL_COMMANDS:
            if isinstance(command, hunt.Move | hunt.Turn):
                await self.press(ARROWS[command.direction])
            elif isinstance(command, hunt.AskForHelp):
                async with self.answered():
                    await self.press("h")
            else:
                await expect(self.instruction).to_contain_text("press Space")
                async with self.answered() if isinstance(command, hunt.Press) else nullcontext():
                    await self.press("Space")
        await self.sees("Practice complete")

    @asynccontextmanager
    async def answered(self):
        """Waits for an instruction in answer to what is done inside."""
        number = await self.instruction.get_attribute("data-number")
        yield
        await self.next_instruction(number)

    async def next_instruction(self, number):
        """Waits for the instruction after this one, and gives its number and text."""
        return await self.page.evaluate(
            """(old) => new Promise((resolve, reject) => {
              const look = () => {
                const latest = document.querySelector('[role=log] .latest');
                if (!latest || latest.dataset.number === old) return;
                observer.disconnect();
                resolve([latest.dataset.number, latest.textContent]);
              };
              const observer = new MutationObserver(look);
              observer.observe(document.body, {childList: true, subtree: true});
              setTimeout(() => reject(new Error(`nothing followed instruction ${old}`)), 30000);
              look();
            })""",
            number,
        )

    async def follow(self, at_most=300):
        """Obeys the `stepwise` guide's instructions, until the trophy is taken or `at_most` are done."""
        number = None
        for _ in range(at_most):
            number, text = await self.next_instruction(number)
            wanted = STEPWISE.search(text)
            assert wanted, f"not understood: {text}"
            if wanted["step"]:
                await self.press("KeyW")
            elif wanted["turn"]:
                await self.press(ARROWS[wanted["turn"]])
            elif wanted["colour"]:
                await self.click_in_view(f"Press the {wanted['colour']} button", wanted["place"])
            else:
                await self.click_in_view("Take the trophy")
                return
        await self.next_instruction(number)

    async def click_in_view(self, name, place=None):
        await self.page.mouse.click(*await self.find_in_view(name, place))

    async def find_in_view(self, name, place=None):
        """Where an object within reach is drawn. `place` chooses among like ones."""
        await self.page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
        boxes = [await each.bounding_box() for each in await self.page.get_by_role("button", name=name).all()]
        centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
        if place:
            ways = [TOWARDS[word] for word in place.split("-")]
            centres = [max(centres, key=lambda at: sum(dx * at[0] + dy * at[1] for dx, dy in ways))]
        (centre,) = centres
        return centre


@asynccontextmanager
async def visit(browser, url, **device):
    """A new participant. The view is small and does not glide, because the test machine draws in software."""
    settings = {"viewport": {"width": 800, "height": 500}, "reduced_motion": "reduce"} | device
    async with await browser.new_context(**settings) as context:
        participant = Participant(await context.new_page())
        await participant.page.goto(url)
        yield participant
        assert participant.faults == []
