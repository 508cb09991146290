"""One simulated person's way through a study's pages."""

from dataclasses import dataclass, field
from random import Random

from give_cli.rehearsal.admission import Visit
from give_matchmaker.participations import Participations
from give_matchmaker.position import Position
from give_matchmaker.presenter import Presenter
from give_matchmaker.reception import Reception
from give_schemas import browser
from give_schemas.questionnaire import Answer, AnsweredItem, Questionnaire
from give_schemas.study import Study
from give_studies import recruitment
from give_studies.made_up import made_up_answer, reading_seconds
from give_studies.rules import bind

PACE_SPREAD = 0.25
"""The standard deviation of the logarithm of people's reading times."""
LONGEST_LIST = 10
"""Nobody reads more of a question's choices than this."""
TRIES = 200


@dataclass(frozen=True)
class Site:
    """The matchmaker's parts that a browser's requests reach."""

    study: Study
    reception: Reception
    flow: Participations
    presenter: Presenter


@dataclass(eq=False)
class Person:
    number: int
    random: Random
    unsuitable: bool = False
    """Whether their answers meet the study's `screen_out` rules."""
    leaves_at: int | None = None
    """The step at which they close the page."""
    id: str = ""
    step: int = 0
    gone: bool = False
    seconds: dict[int, float] = field(default_factory=dict)
    """The simulated time of each step."""
    met: list[str] = field(default_factory=list)

    @property
    def is_leaving(self) -> bool:
        return self.leaves_at is not None and self.step >= self.leaves_at

    async def visit(self, site: Site) -> None:
        file, pace = site.study.file, self.random.lognormvariate(0, PACE_SPREAD)
        name = recruitment.id_parameter(file.recruitment)
        parameters = {name: f"simulated-{self.number}"} if name else {}
        place = await site.reception.receive(file.id, None, parameters, lambda: None)
        self.id = place.id
        while not (place := await site.flow.settle(place)).exit:
            self.step, page = place.step, await site.presenter.page(place)
            if isinstance(page, browser.EpisodePage):
                await Visit.pause()
            if self.is_leaving and not isinstance(page, browser.WaitingPage):
                self.gone = True
                return
            if isinstance(page, browser.EpisodePage | browser.WaitingPage):
                place = await site.flow.require(self.id)
                continue
            reply, seconds = self._reply(page, place)
            self.seconds[place.step] = pace * seconds
            place = await site.flow.reply(place, reply)
            if place.step == reply.step:
                raise RuntimeError(f"the right answers do not pass page {reply.step + 1} of the study")

    def _reply(self, page: browser.Page, place: Position) -> tuple[browser.Reply, float]:
        """Make the reply to a page, with the time that it takes."""
        if not isinstance(page, browser.QuestionnairePage):
            return browser.Reply(page.step, agree=True), reading_seconds(getattr(page, "text", ""))
        form, shown = place.here.form, page.questionnaire
        assert form
        asked, letters = {item.id for item in shown.questions}, [each.letter for each in page.met]
        answers = {
            item.id: self._answer(place.procedure.study, form, item, letters)
            for item in form.questions
            if item.id in asked
        }
        texts = [(item.text, getattr(item, "choices", ())[:LONGEST_LIST]) for item in shown.questions]
        return browser.Reply(page.step, answers), reading_seconds((shown.introduction, texts), len(answers))

    def _answer(self, study: Study, form: Questionnaire, item: AnsweredItem, letters: list[str]) -> Answer:
        """Draw answers until one is screened out, or is not, as suits this person."""
        key, pages = (form.id, item.id), (*study.before, *study.between, *study.after)
        rules = [rule for page in pages for rule in bind(study, page, page.screen_out) if rule.key == key]
        for _ in range(TRIES):
            answer = made_up_answer(item, letters, self.random)
            if not rules or any(rule.holds({key: answer}) for rule in rules) == self.unsuitable:
                break
        return answer
