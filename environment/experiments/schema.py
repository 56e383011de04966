"""What a design file may hold: scenes, conditions and items."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ...corpora.metadata.languages import language_code
from ...corpora.text.dialogue import scripted
from ...corpora.text.sentences import check_spaced, main_sentence, sentences_of, words_of
from ...errors import suggestion

MOST_PARTICIPANTS, MOST_WORDS, MOST_DIALOGUE, MOST_CONDITIONS = 4, 30, 200, 500
MOST_SENTENCES, MOST_TRIALS, LONGEST_MS = 40, 200, 120_000
BLANK = re.compile(r"\{\s*(\w+)\s*\}")


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Folded = BeforeValidator(_folded)
Part = Literal["agent", "patient", "recipient", "instrument", "bystander", "shown"]
Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Name = Annotated[str, Folded]
Time = Annotated[float, Field(ge=-LONGEST_MS, le=LONGEST_MS)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Participant(_Table):
    part: Annotated[Part, Folded]
    gender: Annotated[Literal["", "male", "female"], Folded] = ""
    new: bool = False  # an object that the child has never seen, and has no name for
    kind: Name = ""  # a concept of the hierarchy, where its noun does not say

    @model_validator(mode="before")
    @classmethod
    def _a_part_alone(cls, value: Any) -> Any:
        return (
            {_folded(k): v for k, v in value.items()}
            if isinstance(value, dict)
            else {"part": value}
        )


class Scene(_Table):
    cast: dict[str, Participant]
    action: Name = ""  # a verb, a concept or any label: scenes with one label show one action
    kind: Name = ""  # a concept of action, where the label does not say

    @model_validator(mode="before")
    @classmethod
    def _as_written(cls, value: Any) -> Any:
        """A file lists the participants beside `action` and `kind`."""
        if not isinstance(value, dict) or isinstance(value.get("cast"), dict):
            return value
        own = {
            key: said
            for key, said in value.items()
            if _folded(key) in ("action", "kind") and _folded(said) not in get_args(Part)
        }
        cast = {noun: part for noun, part in value.items() if noun not in own}
        return {"cast": cast} | {_folded(key): said for key, said in own.items()}

    def parts(self) -> list[str]:
        return [participant.part for participant in self.cast.values()]

    def described(self) -> str:
        """What happens in it: "the boy acts on the girl"."""
        who = {
            part: " and ".join(_named(n, p.new) for n, p in self.cast.items() if p.part == part)
            for part in get_args(Part)
        }
        several = self.parts().count("agent") > 1
        links = {"patient": "on", "recipient": "toward", "instrument": "with"}
        others = " ".join(f"{link} {who[part]}" for part, link in links.items() if who[part])
        acts = f"{who['agent'] or 'someone'} {'act' if several else 'acts'}"
        manner = others or ("side by side" if several else "alone")
        told = [f"{acts} {manner}"] if who["agent"] or others else []
        if who["bystander"]:
            told.append(
                f"{who['bystander']} stand{'s' * (self.parts().count('bystander') == 1)} by"
            )
        action = f" ({self.action or self.kind})" * bool(self.action or self.kind)
        return _blanks_shown(", and ".join(filter(None, [*told, who["shown"]])) + action)

    def singled_out(self, name: str) -> str:
        """One participant, and its part: "the boy, who acts"."""
        noun, one = next(item for item in self.cast.items() if words_of(item[0]) == words_of(name))
        part = {"agent": ", who acts", "patient": ", who is acted on", "shown": ""}
        return _blanks_shown(_named(noun, one.new) + part.get(one.part, f", the {one.part}"))


class Familiarisation(_Table):
    scene: Name
    speech: Texts = Field(max_length=MOST_DIALOGUE)


class Condition(_Table):
    name: str = Field(min_length=1)
    sentence: str
    target: Name
    other: Name
    dialogue: Texts = Field((), max_length=MOST_DIALOGUE)
    familiarisation: Familiarisation | None = None
    scene: Name = ""  # if given, `target` and `other` are participants of this one scene
    ask: Name = ""  # then, the word whose referent the child is to find
    onsets: tuple[Time, ...] = ()  # of each word of `sentence`
    critical: Name = ""  # the word at whose onset time is zero
    adult: Annotated[Literal["", "target", "other", "none"], Folded] = ""
    published: Texts = ()  # this condition's names in a table of findings

    @property
    def heard_first(self) -> tuple[str, ...]:
        speech = self.familiarisation.speech if self.familiarisation else ()
        return (*scripted(self.dialogue), *scripted(speech))

    def described(self) -> str:
        """Its sentence, in quotation marks, and what was heard first."""
        said = f"“{main_sentence(self.sentence, self.critical or self.ask)}”"
        first = max(
            map(main_sentence, self.heard_first), key=lambda s: len(words_of(s)), default=""
        )
        return _blanks_shown(said + f" after “{first}”" * bool(first))

    @model_validator(mode="after")
    def _can_be_spoken(self) -> Self:
        where, words = f"condition '{self.name}'", words_of(self.sentence)
        if not words:
            raise ValueError(f"{where} has no words in its sentence")
        check_spaced(sentences_of(self.sentence), where)
        for text in (self.sentence, *self.heard_first):
            if any(len(sentence) > MOST_WORDS for sentence in sentences_of(text)):
                raise ValueError(f"{where} has a sentence over {MOST_WORDS} words")
            if len(sentences_of(text)) > MOST_SENTENCES:
                raise ValueError(f"{where} has over {MOST_SENTENCES} sentences in one text")
        if self.onsets and len(self.onsets) != len(words):
            raise ValueError(f"{where} has {len(self.onsets)} onsets for {len(words)} words")
        if sorted(self.onsets) != list(self.onsets):
            raise ValueError(f"the onsets of {where} must not run backwards")
        if len(self.onsets) > 1 and self.onsets[-1] - self.onsets[0] < 20 * (len(words) - 1):
            raise ValueError(f"the onsets of {where} are in milliseconds, not seconds")
        if bool(self.scene) != bool(self.ask):
            raise ValueError(f"{where} needs both `scene` and `ask`, or neither")
        spoken = {*words, *(word.split("'")[0] for word in words)}
        for key, word in (("critical", self.critical), ("ask", self.ask)):
            if word and not (words_of(word) and set(words_of(word)) <= spoken):
                raise ValueError(f"{where} has {key} = '{word}', which is not in its sentence")
        return self


class Design(_Table):
    name: str = Field(min_length=1)
    description: str = ""
    study: str = ""  # its name in a table of findings
    topic: str = ""  # its paradigm there
    schematic: bool = False  # the script is not the lab's own
    language: Annotated[str, AfterValidator(language_code)] = "eng"
    word_order: Literal["SVO", "SOV", "VSO", "free"] = "SVO"
    response: Annotated[Literal["looking", "pointing"], Folded] = "looking"
    trials: int = Field(0, ge=0, le=MOST_TRIALS)  # of each condition and item; 0 for the usual
    window: tuple[Time, Time] | None = None
    taught: Texts = ()  # nouns taught first, beside those of the participants who are not `shown`
    novel: Texts = ()  # words that no child knows, even if the input holds them
    scenes: dict[Name, Annotated[Any, BeforeValidator(Scene.model_validate)]]
    conditions: tuple[Condition, ...] = Field(min_length=1, max_length=MOST_CONDITIONS)
    items: tuple[dict[Name, str], ...] = Field((), max_length=MOST_CONDITIONS)

    def sides(self, condition: Condition) -> tuple[Scene, Scene]:
        """The target's scene and the other's."""
        names = (condition.scene or condition.target, condition.scene or condition.other)
        return self.scenes[names[0]], self.scenes[names[1]]

    def choices(self, condition: Condition) -> tuple[str, str]:
        """The target and the other in words, told apart by their names if nothing else does."""
        names = (condition.target, condition.other)
        if condition.scene:
            scene = self.scenes[condition.scene]
            return scene.singled_out(names[0]), scene.singled_out(names[1])
        one, other = (scene.described() for scene in self.sides(condition))
        return (one, other) if one != other else (f"{one} [{names[0]}]", f"{one} [{names[1]}]")

    def labels(self) -> list[str]:
        """Each condition in words, with its name where two would read alike."""
        labels = [condition.described() for condition in self.conditions]
        return [
            label + f" ({condition.name})" * (labels.count(label) > 1)
            for label, condition in zip(labels, self.conditions, strict=True)
        ]

    def by_item(self) -> dict[str, "Design"]:
        """The design with each item's words in its blanks. With no items, itself under ""."""
        written = self.model_dump(exclude={"items", "description", "scenes"})
        written["scenes"] = {name: scene.model_dump() for name, scene in self.scenes.items()}
        filled = {
            item.get("name") or ", ".join(item.values()): Design(**_filled(written, item))
            for item in self.items
        }
        return filled or {"": self}

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for name, scene in self.scenes.items():
            nouns = {" ".join(words_of(noun)) for noun in scene.cast} - {""}
            if len(nouns) != len(scene.cast) or not 1 <= len(nouns) <= MOST_PARTICIPANTS:
                raise ValueError(
                    f"scene '{name}' needs 1 to {MOST_PARTICIPANTS} participants, none twice"
                )
        if self.window and self.window[1] - self.window[0] < 50:
            raise ValueError("the window is a start and an end in milliseconds, 50 or more apart")
        if len(self.conditions) * len(self.items) > MOST_CONDITIONS:
            raise ValueError(f"conditions times items is over the limit of {MOST_CONDITIONS}")
        seen = set()
        for condition in self.conditions:
            if condition.name in seen:
                raise ValueError(f"two conditions are named '{condition.name}'")
            seen.add(condition.name)
            self._check_scenes(condition)
        if self.items and len(self.by_item()) < len(self.items):
            raise ValueError("two items have one name")
        return self

    def _check_scenes(self, condition: Condition) -> None:
        choices, first = [condition.target, condition.other], condition.familiarisation
        shown = [condition.scene] if condition.scene else choices
        for scene in [*shown, *([first.scene] if first else [])]:
            if scene not in self.scenes:
                raise ValueError(
                    f"condition '{condition.name}' shows '{scene}', which is not under "
                    f"[scenes].{suggestion(scene, self.scenes)}"
                )
        for noun in choices if condition.scene else ():
            if words_of(noun) not in map(words_of, self.scenes[condition.scene].cast):
                raise ValueError(
                    f"condition '{condition.name}' offers '{noun}', who is not in the scene "
                    f"'{condition.scene}'"
                )


def _named(noun: str, new: bool = False) -> str:
    if new:
        return f"a new object ({noun})"
    return noun if noun[:1].isupper() or re.match("(the|an?) ", noun) else f"the {noun}"


def _blanks_shown(text: str) -> str:
    return BLANK.sub(r"[\1]", text)


def _filled(value: Any, item: dict[str, str]) -> Any:
    def word(blank: re.Match[str]) -> str:
        if blank[1].lower() not in item:
            raise ValueError(f"an item has no word for {blank[0]}.{suggestion(blank[1], item)}")
        return item[blank[1].lower()]

    if isinstance(value, dict):
        filled = {_filled(key, item): _filled(inner, item) for key, inner in value.items()}
        if len(filled) < len(value):
            raise ValueError(f"the item {item} puts one participant in a scene twice")
        return filled
    if isinstance(value, tuple):
        return [_filled(inner, item) for inner in value]
    return BLANK.sub(word, value) if isinstance(value, str) else value
