import rulewright
from support import write

HEADER = "pack: {{id: {}, name: A Pack, version: 1.0.0, requires: {{{}}}}}"


def packs(folder, home):
    files = {
        "game.yaml": "campaign: {packs: [./packs/frost]}",
        "packs/frost/pack.yaml": HEADER.format("frost", 'weather: ">=1,<3"'),
        home: HEADER.format("weather", ""),
    }
    return write(folder, files)


def test_a_required_pack_is_found_next_to_the_one_that_requires_it(tmp_path):
    assert rulewright.check(packs(tmp_path / "a", "packs/weather/pack.yaml")) == []
    assert rulewright.check(packs(tmp_path / "b", "packs/weather.yaml")) == []


def test_a_folder_does_not_pass_with_a_campaign_that_cannot_be_played(tmp_path):
    packs(tmp_path, "elsewhere/pack.yaml")
    (found,) = rulewright.check(tmp_path)
    assert (found.code, '">=1,<3"' in found.help) == ("unknown-pack", True)
