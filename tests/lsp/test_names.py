"""Completion, hover and go-to-definition."""

import re
from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from support import write

HEADER = 'pack: {id: frost, name: Frost, version: 1.0.0, requires: {energy: ">=1"}}\n'
SPELL = """spells:
  ice_lance:
    name: Ice Lance
    cost: 4
    tags: [cold]
    params:
      target: character
"""
SCENARIO = "scenarios:\n  one:\n    characters: {mira: {class: wizard}}\n    steps:\n      - "


def script(text):
    return SPELL + "    effect: |\n" + "".join(f"      {line}\n" for line in text.split("\n"))


@pytest.fixture(scope="module")
def ask(editor):
    more = "procedures:\n  chill:\n    text: Cools someone.\n    given: {who: character}\n    effect: damage(who, 1)\n"
    write(editor.folder / "frost", {"pack.yaml": HEADER, "spells.yaml": SPELL, "more.yaml": more})
    return lambda what, text, name="frost/spells.yaml": editor.ask(what, name, text)


@pytest.mark.parametrize(
    ("text", "offered", "left_out"),
    [
        (script("let harm = 3\ndamage(¦"), "harm target caster extra chill min", ""),
        (script("if extra > 0 then\n  let inner = 1\nend\nda¦"), "damage", "inner"),
        (script("if target.¦"), "energy class", "damage cost"),
        (script("target.en¦ = 3"), "energy", "damage"),
        (script("for who in characters do\n  if has(who, down) then\n    who.class.¦"), "spell_budget", "energy"),
        (script("let n = if extra > 0 then first(characters).¦"), "energy", "damage"),
        (script("let all = characters where it.¦"), "npc", "damage"),
        (script('say("😀 {target.¦} shivers")'), "energy", "damage"),
        (script("if options.¦"), "overbid_loss", "energy"),
        (script("give(target, down, ¦"), "until", ""),
        (script('say("plain wo¦rds")'), "", "damage"),
        (script("# a comm¦"), "", "damage"),
        (SPELL + "    effect: damage(target, self.¦)", "cost", "energy"),
        (SPELL + "    text: Costs {self.c¦}.", "cost", "energy"),
        (SPELL + "    eff¦", "effect text cost", "energy"),
        (SPELL + "    ¦\n    text: Cold.", "effect", "energy"),
        (SPELL + "      other: ¦", "character number", "effect"),
        (SPELL + "cla¦", "classes patch scenarios", "effect"),
        ("classes:\n  witch:\n    na¦", "name advantage", "cost"),
        ("classes:\n  witch:\n    spell_list: [whisper, fi¦]", "fireball", "thief"),
        ("classes:\n  witch:\n    like: ¦", "thief", "fireball"),
        ("classes:\n  witch:\n    name: W\n    when:\n      ¦", "testing", "name"),
        ("classes:\n  witch:\n    name: W\n    when:\n      losing_energy: event.¦", "amount cause", "ds"),
        ("classes:\n  witch:\n    name: W\n    modifiers:\n      en¦: {add: 1}", "energy", "cost"),
        ("encounters:\n  raid:\n    tactics: {mira: de¦}", "default", "fireball"),
        ("scenarios:\n  one:\n    packs: [en¦]", "energy frost", "fireball"),
        (script("chill(wh¦=target)  # cold"), "who", ""),
        (script("# First.\ndamage(¦"), "target", ""),
        (SCENARIO.replace("wizard", "wi¦") + "do: mira rest", "wizard", "fireball"),
        ("patch:\n  spells:\n    fi¦:", "fireball", "thief"),
        ("patch:\n  spells:\n    fireball:\n      effect:\n        after: heal(¦)", "caster targets", ""),
        (SCENARIO + "do: ¦", "mira gm", "cast"),
        (SCENARIO + "do: mira ¦", "cast attack", "kill"),
        (SCENARIO + "do: mira cast fireball ¦", "targets extra", ""),
        (SCENARIO + "do: mira test difficulty=¦", "risky", "mira"),
        (SCENARIO + "expect:\n          - mira.¦", "energy", "cost"),
    ],
)
def test_completion(ask, text, offered, left_out):
    labels = {item.label for item in ask("completion", text).items}
    assert labels >= set(offered.split())
    assert not labels & set(left_out.split())


def test_what_is_expected_comes_before_other_entries(ask):
    items = sorted(ask("completion", script("give(target, ¦")).items, key=lambda item: item.sort_text)
    labels = [item.label for item in items]
    assert labels.index("target") < labels.index("down") < labels.index("fireball")


def test_completion_replaces_the_word_in_utf16_units(ask):
    found = ask("completion", script('say("😀😀") dam¦a'))
    edit = next(item for item in found.items if item.label == "damage").text_edit
    assert (edit.range.start.character, edit.range.end.character) == (18, 22)


def test_a_campaign_offers_modes_and_options(ask):
    start = "campaign:\n  name: Test\n  packs: [energy]\n"
    assert "cards" in [item.label for item in ask("completion", start + "  mode: ¦", "game.yaml").items]
    found = ask("completion", start + "  options: {attack_overbid: ¦}", "game.yaml")
    assert [item.label for item in found.items] == ["free", "strain"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (script("let harm = 3\ndamage(target, ha¦rm)"), "harm: a number"),
        (script("let ha¦rm = 3\ndamage(target, harm)"), "harm: a number"),
        (script("damage(¦target, 3)"), "target: a character"),
        (script("chi¦ll(target)"), "chill(who)\n\nCools someone."),
        (script("damage(target, m¦in(1, 2))"), "min("),
        (script("damage(target, target.ene¦rgy)"), "energy: a number"),
        (script("damage(target, fire¦ball.cost)"), "Fireball: a spell from energy"),
        (SPELL.replace("cost", "co¦st"), "The Energy that it takes."),
        (SCENARIO + "do: mira ca¦st whisper", "Casts a spell"),
    ],
)
def test_hover(ask, text, said):
    assert said in ask("hover", text).contents.value


@pytest.mark.parametrize("text", [script("damage(nob¦ody, 1)"), "# fire¦ball\n", "spells: [¦\n\t", "¦"])
def test_nothing_is_said_of_nothing(ask, text):
    assert ask("hover", text) is None
    assert ask("definition", text) is None


@pytest.mark.parametrize(
    ("text", "file", "line"),
    [
        (script('say("😀") let harm = 3\ndamage(target, ha¦rm)'), "frost/spells.yaml", 'say("😀") let <harm> = 3'),
        (script("for who in characters do chill(wh¦o) end"), "frost/spells.yaml", "for <who> in"),
        (script("chill(tar¦get)").replace("\n", "\r\n"), "frost/spells.yaml", "<target>: character"),
        (script("chi¦ll(target)"), "frost/more.yaml", "<chill>:"),
        (script("chill(cas¦ter)"), "energy/magic.yaml", "{<caster>: character"),
        (script('say("{target.en¦ergy}")'), "energy/characters.yaml", "<energy>:"),
        (script("give(target, do¦wn)"), "energy/characters.yaml", "<down>:"),
        ("classes:\n  witch: {name: W, spell_list: [whis¦per]}", "energy/spells.yaml", "<whisper>:"),
        ("patch:\n  spells:\n    fire¦ball: {cost: 5}", "energy/spells.yaml", "<fireball>:"),
        (SCENARIO + "do: mi¦ra rest", "frost/spells.yaml", "{<mira>: {class"),
    ],
)
def test_definition(ask, text, file, line):
    found = ask("definition", text)
    path = Path(to_fs_path(found.uri))
    assert path.as_posix().endswith(file)
    written = text.replace("¦", "") if file == "frost/spells.yaml" else path.read_text(encoding="utf-8")
    units = re.split("\r?\n", written)[found.range.start.line].encode("utf-16-le")
    start, end = 2 * found.range.start.character, 2 * found.range.end.character
    assert line in "{}<{}>{}".format(
        *(part.decode("utf-16-le") for part in (units[:start], units[start:end], units[end:]))
    )
