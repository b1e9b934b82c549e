"""What is printed beside an entry's text: parameters, prerequisites, bounds and the effects of rows."""

import pytest

from support import write

PACK = """
    pack: {id: moth, name: Moth, version: 1.0.0}
    kinds:
      skills: {stat: {default: 0, max: 3}}
      omens: {stat: {max: 7341, seen_by: gm}}
      gifts:
        fields: {hush_worth: {default: 1, seen_by: gm}}
        scripts:
          prerequisite: {given: {who: character}}
          effect: {given: {who: character}}
    skills: {stealth: {}}
    omens: {luck: {}}
    gifts:
      ghost:
        text: Fade.
        params:
          friends: {type: list of character, max: 2}
          twist: {by: gm, one_of: [hush_a, hush_b]}
        prerequisite: |
          require(who.stealth >= 2, "{self} takes Stealth 2")  # hush comment
          if who.npc then require(who.stress < 1, reason="{who} must be calm.") end
        effect: |
          require(who.stress > 0, "hush, this script does more than check")
          who.stress -= 1
      cursed:
        text: Odd.
        prerequisite: require(who.hush_curse > 0, "hush reason")
    stats:
      max_stress: {default: 6}
      stress: {min: 0, max: self.max_stress, shown_as: boxes}
      dread: {max: self.hush_curse + 7341}
      hush_curse: {default: 0, seen_by: gm}
    actions:
      deliver:
        text: Choose two.
        params: {gains: {choose: 2, one_of: {fast: You are early, safe: You are unhurt, paid: You get a tip}}}
        effect: say("{gains}")
      unmask: {by: gm, text: Tell all., params: {whom: [hush_cook, hush_maid]}, effect: 'say("{whom}")'}
    tables:
      night:
        rows:
          - {text: A bat!, effect: "who.stress += 1  # hush comment"}
          - {text: A chill., effect: who.hush_curse += 1}
          - {text: A friend., effect: 'tell(gm, "hush spy")'}
          - {text: A gleam., effect: who.stress += ghost.hush_worth}
"""


@pytest.fixture
def pack(tmp_path):
    return write(tmp_path, {"moth.yaml": PACK})


@pytest.mark.parametrize(
    "line",
    [
        "gains: 2 of fast (You are early), safe (You are unhurt), paid (You get a tip)",
        "**Asks for:** friends: up to 2, each a character\n",
        "**Prerequisite:** Ghost takes Stealth 2. The character must be calm.\n",
        "| max stress | boxes |",
        "**Each skill:** Starts at: 0. Most: 3.",
        "| 1 | A bat! *Raise the character’s stress by 1.* |",
        "| 2 | A chill. *The GM knows its effect.* |",
    ],
)
def test_the_book_prints(book, pack, line):
    assert line in book(pack)


def test_a_card_says_what_it_is_aimed_at(book, pack):
    assert "<dt>Asks for</dt> <dd>friends: up to 2, each a character</dd>" in book(
        pack, "--cards", "gifts", out="cards.html"
    )


@pytest.mark.parametrize("flags", [(), ("--cards", "gifts,actions,tables")])
def test_the_details_give_no_secret_away(book, pack, flags):
    text = book(pack, *flags, out="book.html").lower()
    assert "hush" not in text and "7341" not in text


def test_the_gm_reads_them_all(book, pack):
    text = book(pack, "--gm")
    wanted = ["Hush reason.", "hush spy", "hush curse + 7341", "Most: 7341", "twist: one of", "whom: one of"]
    assert [each for each in wanted if each not in text] == []
