"""What each word of a trial names in its two scenes. A child has this only for words it knows."""

import tomllib
from dataclasses import dataclass

from ...corpora.text.sentences import words_of
from ...errors import ChildsimError, suggestion
from ...parameter import DATA
from ..heard import Heard, pieces
from ..world.files import Senses, World
from ..world.hierarchy import NO_CONCEPT
from .schema import Condition, Design, Scene
from .scripts import ASKED, Script, Word, is_form_of

PRONOUNS = tomllib.loads((DATA / "pronouns.toml").read_text("utf-8"))
PEOPLE = "people"


@dataclass(frozen=True)
class Seat:
    """One participant of one scene."""

    name: str
    part: str
    gender: str
    new: bool
    concept: int
    animacy: int  # 1, −1, or 0 if nothing says


class Stage:
    """The two scenes of one trial, the target's first."""

    def __init__(
        self, design: Design, condition: Condition, spoken: Script, heard: Heard, world: World
    ) -> None:
        self.design, self.condition, self.heard, self.world = design, condition, heard, world
        self.scenes = design.sides(condition)
        self.seats = [self.seats_of(scene) for scene in self.scenes]
        self.actions = [self._action(scene) for scene in self.scenes]
        self._pronouns = PRONOUNS.get(design.language, {})
        self._named = {word.name for line in spoken.test for word in line}

        first = condition.familiarisation
        self.familiar = design.scenes[first.scene] if first else None
        said = [word for line in spoken.first for word in line] if first else []
        self._introduced = {self._trunk(word) for word in said if word.novel}
        self._unnamed = {
            seat.name
            for seat in (self.seats_of(self.familiar) if self.familiar else ())
            if not any(self._is_name(word, seat) for word in said)
        }

    def seats_of(self, scene: Scene) -> list[Seat]:
        seats = []
        for noun, participant in scene.cast.items():
            name = " ".join(words_of(noun))
            concept = self.concept_of(name) if not participant.new else NO_CONCEPT
            concept = self._concept(participant.kind, False) if participant.kind else concept
            animacy = int(self.world.hierarchy.animacy[concept]) if concept != NO_CONCEPT else 0
            part, gender, new = participant.part, participant.gender, participant.new
            if not animacy and part != "shown":
                animacy = -1 if new or part == "instrument" else 1
            seats.append(Seat(name, part, gender, new, concept, animacy))
        return seats

    def concept_of(self, noun: str) -> int:
        """A noun's commonest sense, or its animate one: the chicken of a scene is alive."""
        senses, animacy = self._senses(noun, self.world.nouns), self.world.hierarchy.animacy
        return max(senses, key=lambda sense: animacy[sense], default=NO_CONCEPT)

    def is_introduced(self, word: Word) -> bool:
        """Whether it is a new word that was heard with the familiarisation's scene."""
        return word.novel and self._trunk(word) in self._introduced

    def as_noun(self, word: Word) -> list[list[bool]]:
        if word.name == ASKED:
            choices = [" ".join(words_of(c)) for c in (self.condition.target, self.condition.other)]
            return [[seat.name == choice for seat in self.seats[0]] for choice in choices]
        if self.is_introduced(word):
            return [[seat.name in self._unnamed for seat in seats] for seats in self.seats]
        for names in (self._is_name, self._is_synonym, self._could_describe):
            found = [[names(word, seat) for seat in seats] for seats in self.seats]
            if word.name or any(map(any, found)):
                break
        return found

    def as_pronoun(self, word: Word) -> list[list[bool]]:
        uses, hierarchy = self._uses(word), self.world.hierarchy
        people = hierarchy.numbers.get(PEOPLE, NO_CONCEPT)

        def can_mean(seat: Seat) -> bool:
            is_person = people != NO_CONCEPT and hierarchy.is_a(seat.concept, people)
            is_actor = seat.animacy > 0 and seat.part != "shown"
            barred = {"absent": True, "things": is_actor, "no_person": is_person}
            # "She" of "She eats the cake" is no bird that happens to be pictured beside the cake.
            is_picture = seat.part == "shown" and not seat.gender
            return not is_picture and not any(barred.get(use) for use in uses)

        return [[can_mean(seat) for seat in seats] for seats in self.seats]

    def wrong_gender(self, word: Word) -> list[list[bool]]:
        genders = self._uses(word) & {"male", "female"}
        return [
            [bool(genders and seat.gender and seat.gender not in genders) for seat in seats]
            for seats in self.seats
        ]

    def as_verb(self, word: Word) -> list[bool]:
        if self.familiar and self.is_introduced(word):
            return [scene.action == self.familiar.action for scene in self.scenes]
        senses, is_a = self._senses(word.forms[0], self.world.verbs), self.world.hierarchy.is_a
        return [
            bool(scene.action and is_form_of(word.written, scene.action, self.heard))
            or (action != NO_CONCEPT and any(is_a(action, s) or is_a(s, action) for s in senses))
            for scene, action in zip(self.scenes, self.actions, strict=True)
        ]

    def causatives(self) -> list[int]:
        """1 for an action whose patient moves or changes, −1 for another kind, 0 for no kind."""
        is_a, causatives = self.world.hierarchy.is_a, self.world.causatives
        return [
            0 if action == NO_CONCEPT else 1 if any(is_a(action, c) for c in causatives) else -1
            for action in self.actions
        ]

    def attractions(self) -> tuple[int, int, int]:
        """Whether the target has more who act, an animal that the other lacks, or is the newer."""

        def scores(scene: Scene, seats: list[Seat]) -> tuple[int, ...]:
            acting = sum(s.part not in ("bystander", "shown") and s.animacy >= 0 for s in seats)
            animal = any(seat.part == "shown" and seat.animacy > 0 for seat in seats)
            return acting, animal, self.familiar is not None and scene != self.familiar

        target, other = map(scores, self.scenes, self.seats)
        more = [(one > two) - (one < two) for one, two in zip(target, other, strict=True)]
        return more[0], more[1], more[2]

    def _is_name(self, word: Word, seat: Seat) -> bool:
        if word.name or word.novel:
            return word.name == seat.name
        return not seat.new and is_form_of(word.written, seat.name.split()[-1], self.heard)

    def _is_synonym(self, word: Word, seat: Seat) -> bool:
        """ "Doggie" names a dog, and so does "animal"."""
        hierarchy, stem = self.world.hierarchy, self.heard.stems.stem(word.forms[0])
        return any(
            hierarchy.is_a(seat.concept, sense)
            and (not hierarchy.heights[sense] or hierarchy.names[sense].startswith(stem))
            for sense in self._senses(stem, self.world.nouns)
        )

    def _could_describe(self, word: Word, seat: Seat) -> bool:
        """Any noun for a living thing may stand for an actor whom no other word names."""
        concept = self.concept_of(word.forms[0])
        alive = concept != NO_CONCEPT and self.world.hierarchy.animacy[concept] > 0
        return alive and seat.part != "shown" and seat.animacy > 0 and seat.name not in self._named

    def _uses(self, word: Word) -> set[str]:
        return {use for use, listed in self._pronouns.items() if word.forms[0] in listed}

    def _trunk(self, word: Word) -> str:
        return self.heard.stems.trunk(word.forms[0])

    def _senses(self, word: str, lexicon: Senses) -> tuple[int, ...]:
        form = pieces(word.replace(" ", "_"))[0]
        spellings = (word.replace(" ", "_"), form, self.heard.stems.stem(form))
        return next((lexicon[spelling] for spelling in spellings if spelling in lexicon), ())

    def _action(self, scene: Scene) -> int:
        hierarchy = self.world.hierarchy
        if scene.kind:
            return self._concept(scene.kind, True)
        concept = hierarchy.numbers.get(scene.action, NO_CONCEPT)
        if concept != NO_CONCEPT and hierarchy.is_action[concept]:
            return concept
        return next(iter(self._senses(scene.action, self.world.verbs)), NO_CONCEPT)

    def _concept(self, name: str, is_action: bool) -> int:
        hierarchy = self.world.hierarchy
        names = [n for n, c in hierarchy.numbers.items() if hierarchy.is_action[c] == is_action]
        if name not in names:
            raise ChildsimError(
                f"Design '{self.design.name}' has the kind '{name}', which is no "
                f"{'action' if is_action else 'thing'} of the world '{self.world.name}'."
                + suggestion(name, names)
            )
        return hierarchy.numbers[name]
