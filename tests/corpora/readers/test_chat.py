import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.corpora.corpus import UNKNOWN_AGE
from childsim.corpora.loading import load, read
from childsim.corpora.text.chat_words import spoken_words
from childsim.errors import ChildsimError


@pytest.mark.parametrize(
    ("line", "spoken"),
    [
        ("(be)cause he's runnin(g) .", "because he's running"),
        ("gumma@c b@l hola@s:spa bing@z:rtr goob@n$v .", "gumma b hola bing goob"),
        ("ba:nana rhi^noceros baˈna:ˌna .", "banana rhinoceros banana"),
        ("ice+cream Big_Bird yo-yo .", "ice+cream Big_Bird yo-yo"),
        ("0is he 0det [*] here ?", "he here"),
        ("0 [=! cries] .", ""),
        ("&-uh &+fr &~gaga &=head:yes &{l=laughs no &}l=laughs .", "no"),
        ("xxx@a yyy www xx yy .", ""),
        ("Mommy ‡ it's hot „ isn't it ?", "Mommy it's hot isn't it"),
        ("well,no; “stop”!", "well no stop"),
        ('+" go away +"/.', "go away"),
        ("+^ and +//? ", "and"),
        ("↑yes ⌈2very⌉2 °soft° ∆fast∆ ☺glad☺ ≈ →", "yes very soft fast glad"),
        ("↫b-b-b↫boy ≠go", "boy go"),
        ("[- spa] no [x 3] [!] [?] [=? now] [= a ball] [% note] [^ cough] . [+ bch]", "no"),
        ("the (.) [/] the (1:02.5) (...) end", "the end"),
        ("<it is> [<1] [/?] <a b> [>] [//] cat", "cat"),
        ("<gon na> [: going to] fall", "going to fall"),
        ("he goed [: went] [* m:=ed] piece [:: peach]", "he went piece"),
        ("xxx [: ball] &-um [/] there", "ball there"),
        ('see \x02\x01this\x02\x02 \x15%snd:"a b"_1_2\x15', "see this"),
        ("don’t", "don't"),
    ],
)
def test_markup_leaves_the_spoken_words(line, spoken):
    assert " ".join(spoken_words(line)[0]) == spoken


WORDS = st.lists(st.text("abcdeé", min_size=1, max_size=6), min_size=1, max_size=6)


@given(WORDS, WORDS, st.sampled_from(["[/]", "[//]", "[///]", "[/-]", "[/?]"]), WORDS)
def test_retraced_words_leave_no_trace(before, retraced, code, after):
    line = f"{' '.join(before)} <{' '.join(retraced)}> {code} {' '.join(after)} ."
    assert spoken_words(line)[0] == before + after


@pytest.mark.parametrize(
    ("line", "mor", "expected"),
    [
        ("that's yours", "pro:rel|that~cop|be&3S pro:poss|yours", "that/pronoun yours/pronoun"),
        ("where's there", "pro:int|where~cop|be pro:exist|there", "where/other there/other"),
        ("who 0is my", "pro:wh|who 0aux|is pro:poss:det|my", "who/wh my/determiner"),
        ("oh , “dogs”", "co|oh cm|cm bq|bq n|dog-PL eq|eq", "oh/interjection dog/noun"),
        ("teachers", "n|teach&dv-AGT-PL", "teacher/noun"),
        ("birthday ice+cream", "n|+n|birth+n|day n|+n|ice+n|cream", "birthday/noun ice+cream/noun"),
        ("swimming is", "n:gerund|swim-PROG v|be&3S", "swim/verb be/auxiliary"),
        ("his mine", "pron|his-Prs-Gen-S3 pron|my-Prs-Gen", "his/determiner my/pronoun"),
        ("well [e] go", "v|go", "well/untagged go/verb"),
        ("saw xxx it", "n|saw^v|see&PAST unk|xxx pro|it", "saw/untagged it/pronoun"),
    ],
)
def test_mor_gives_lemmas_and_classes(line, mor, expected, chat, tags):
    assert tags("a.cha", chat(f"{line} .", f"%mor:\t{mor} .")) == expected


def test_other_languages_have_their_own_verb_tags_and_clitics(chat, tags):
    mor = "%mor:\tinf|come=eat imp|da-2S~pro:clit|1S ger|i-PROG pro|le$v|ama-3S v|se-3S=be ."
    text = chat("comer dame yendo l'ama es .", mor, language="spa")
    assert tags("a.cha", text) == "come/verb da/verb i/verb ama/verb se/auxiliary"


@pytest.mark.parametrize(
    ("headers", "child", "age"),
    [
        ("@Participants:\tCHI Ada Child, MOT Mother\n@ID:\teng|q|CHI|2;||||Child|||", "Ada", 24),
        ("@Participants:\tADA Ada Child, MOT Mother\n@ID:\teng|q|ADA|0;9||||Child|||", "Ada", 9),
        ("@Participants:\tCHI Ada, MOT\n@ID:\teng|q|CHI|1;6-1;8||||Target_Child|||", "Ada", 18),
        ("@Participants:\tCHI Target_Child,\n\tMOT Mother\n@Age of CHI:\t1;2.3", "", 14),
        (
            "@Participants:\tCHI Target_Child\n@Birth of CHI:\t14-MAR-2001\n@Date:\t13-MAR-2002",
            "",
            11,
        ),
        ("@Participants:\tCHI Child\n@ID:\teng|q|MOT|31;||||Mother|||", "", UNKNOWN_AGE),
    ],
)
def test_every_way_to_declare_the_child_and_its_age(headers, child, age, write):
    speech = load([write("a.cha", f"@Begin\n{headers}\n*MOT:\thi .\n%mor:\tco|hi .\n@End")])
    assert (speech.transcripts[0].child, speech.corpus.ages[0]) == (child, age)


def test_a_declared_age_says_who_is_an_adult(write, texts):
    ids = [("SIS", "25;", "Sister"), ("VIS", "6;", "Visitor"), ("MOT", "17;", "Mother")]
    text = "".join(f"@ID:\teng|q|{c}|{age}||||{role}|||\n*{c}:\t{role} .\n" for c, age, role in ids)
    assert texts(read([write("a.cha", text)])) == ["Sister", "Mother"]


@pytest.mark.parametrize(
    ("lines", "age", "message"),
    [
        (["hi ."], "two", "line 5: 'two' is not an age"),
        (["hi ."], "1;18", "line 5: .*no age in years;months"),
        (["hi ."], "27;", "line 5: .*27 years old"),
        (["hi ."], "18", "line 5: .*years;months"),
        (["hi .", "*MOT hello ."], "1;6", "line 7: a turn must start"),
        (["go " * 1001], "1;6", "line 6: .*1,001 words is over the limit"),
        (["go [e] " * 10**5], "1;6", "line 6: .*30,000 characters"),
        (["*CHI:\thi ."], "1;6", "no utterance to hear.*Target_Child"),
    ],
)
def test_bad_chat_is_refused_with_its_line(lines, age, message, chat, write):
    with pytest.raises(ChildsimError, match=message):
        load([write("a.cha", chat(*lines, age=age))])


def test_the_longest_utterance_is_kept_whole(chat, write):
    path = write("a.cha", chat("go " * 1000, "%mor:\t" + "v|go " * 1000))
    assert len(load([path]).corpus.words) == 1000


@pytest.mark.parametrize("begin", ["@Begin\n", ""])
def test_two_transcripts_in_one_file_keep_their_own_child_and_age(begin, chat, write):
    second = chat("ho .", child="Pim", age="3;03").replace("@Begin\n", begin)
    speech = read([write("a.cha", chat("hi .", age="2;03") + second)])
    assert speech.corpus.ages.tolist() == [27, 39]
    assert [transcript.child for transcript in speech.transcripts] == ["Tovi", "Pim"]


@pytest.mark.parametrize("stated", ["", "1;05"])
def test_a_later_date_gives_a_later_age(stated, chat, write):
    lines = ["@Birth of CHI:\t01-JAN-1990"]
    for date in ("01-JUN-1991", "03-JUN-1991", "01-JUN-1992"):
        lines += [f"@Date:\t{date}", "hi ."]
    speech = read([write("a.cha", chat(*lines, age=stated))])
    assert (speech.corpus.ages.tolist(), len(speech.transcripts)) == ([17, 17, 29], 2)


@pytest.mark.parametrize(
    "line",
    ["CHI:\thi .", "CHI: hi .", "CHI\thi .", "  FAT:hi .", "mor: co|hi", "xyz:\thi", "End"],
)
def test_a_line_that_lost_its_mark_is_refused(line, chat, write):
    with pytest.raises(ChildsimError, match=r"a\.cha, line 7: .* has lost its"):
        read([write("a.cha", chat(f"the hen .\n{line}"))])


@pytest.mark.parametrize("indent", ["\t", "    ", ""])
def test_a_continuation_reads_however_it_is_indented(indent, chat, tags):
    text = chat(f"oh\n{indent}no: you .", f"%mor:\tco|oh co|no\n{indent}pro:per|you .")
    assert tags("a.cha", text) == "oh/interjection no/interjection you/pronoun"
