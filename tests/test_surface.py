"""The commands' flags and JSON. A release may add to what is pinned here, and never takes from it."""

import json

import click
import pytest
from click.testing import CliRunner

from rulewright.cli import group
from support import EXAMPLES, write

FLAGS = {
    "balance": ("PATH --kind --only --cost --encounter --runs --strict --jobs --seed --mode --set --format=text|json"),
    "book": "PATH --out --gm --cards --own --sheets --language --seed --mode --set",
    "check": "PATHS --strict --format=text|json|github|sarif",
    "diff": "OLD NEW --format=text|json",
    "explain": "CODE",
    "export": "PATH --kind --out --all --force",
    "import": ("FILE --kind --requires --out --column --sheet --encoding --skip-bad-rows --patch --force"),
    "install": "PATH --update",
    "log": "SAVE --as --format=markdown|yaml --language",
    "lsp": "--stdio",
    "modes": "CAMPAIGN LINE --who --vary --cost --only --tactic --seed --set --chart --format=text|json|csv",
    "new": "FOLDER --requires --kind",
    "odds": (
        "CAMPAIGN LINE --of --encounter --tactic --seed --mode --set --vary --best --chart --seconds "
        "--format=text|json|csv"
    ),
    "packs": "--format=text|json",
    "translate": "PATH --language",
    "play": ("CAMPAIGN --seed --mode --set --save --chance=seeded|typed --language --format=text|json"),
    "schema": "PATH --out --force",
    "serve": (
        "CAMPAIGN --host --port --public-url --language --seed --mode --set --save "
        "--chance=seeded|typed --format=text|json"
    ),
    "show": "PATH SECTION ID --seed --mode --set --format=text|json",
    "simulate": (
        "CAMPAIGN LINE --of --encounter --tactic --seed --mode --set --runs --jobs --sample/--no-sample "
        "--format=text|json"
    ),
    "test": "PATHS --coverage --fail-under --smoke --seed --format=text|json|junit",
    "workbench": "PACK --port",
}


def test_the_commands_and_their_flags():
    context = click.Context(group)
    commands = {name: group.get_command(context, name) for name in group.list_commands(context)}
    assert {name: " ".join(map(_written, each.params)) for name, each in commands.items()} == FLAGS


def _written(param):
    if isinstance(param, click.Argument):
        return param.name.upper()
    choices = f"={'|'.join(param.type.choices)}" if isinstance(param.type, click.Choice) else ""
    return "/".join([*param.opts, *param.secondary_opts]) + choices


def shape(value):
    """The keys of an answer and the types of its values. A list stands for its first item."""
    if isinstance(value, dict):
        return "{" + " ".join(f"{key}:{shape(each)}" for key, each in value.items()) + "}"
    return f"[{''.join(map(shape, value[:1]))}]" if isinstance(value, list) else type(value).__name__


TEST = "bram test difficulty=6"
ANSWERS = {
    "check wrong.yaml": (
        1,
        (
            "{diagnostics:[{file:str line:int column:int end_line:int end_column:int severity:str code:str "
            "message:str help:str}]}"
        ),
    ),
    "test TOAD": (0, ("{passed:int failed:int scenarios:[{id:str ok:bool message:str file:str line:int}]}")),
    "test TOAD --coverage": (
        0,
        (
            "{passed:int failed:int scenarios:[{id:str ok:bool message:str file:str line:int}] "
            "coverage:{percent:float reached:int total:int unreached:[]}}"
        ),
    ),
    "test wrong.yaml": (
        1,
        (
            "{passed:int failed:int scenarios:[] diagnostics:[{file:str line:int column:int end_line:int "
            "end_column:int severity:str code:str message:str help:str}]}"
        ),
    ),
    "play < bram test difficulty=6 bid=6": (
        0,
        ("{ok:bool result:{margin:int success:bool total:int twist:str} messages:[{text:str to:NoneType}]}"),
    ),
    "play < bram test bid=6": (0, "{ok:bool kind:str error:str}"),
    "play < ? bram.energy": (0, "{ok:bool value:int}"),
    "play < undo": (0, "{ok:bool kind:str error:str}"),
    "show energy bands risky": (0, "{id:str name:str ds:int}"),
    "odds rickety_bridge LINE": (
        0,
        ("{outcomes:[{value:bool probability:str}] unresolved:str refused:str guessed:[{who:str question:str}]}"),
    ),
    "odds rickety_bridge LINE --vary difficulty=3,4": (
        0,
        (
            "{rows:[{settings:{difficulty:int} outcomes:[{value:bool probability:str}] unresolved:str "
            "refused:str guessed:[{who:str question:str}]}]}"
        ),
    ),
    "odds rickety_bridge LINE --best bid": (
        0,
        (
            "{outcomes:[{value:bool probability:str}] unresolved:str refused:str guessed:[] best:{who:str "
            "question:str worth:str proven:bool plan:[{seeing:{} answer:int}] answers:[{answer:int "
            "worth:str}]}}"
        ),
    ),
    "simulate rickety_bridge LINE --runs 20 --jobs 1 --seed 1": (
        0,
        (
            "{runs:int outcomes:[{value:bool count:int}] intervals:[{value:bool low:float high:float}] seed:int "
            "refused:int stopped:int guessed:[{who:str question:str}] interrupted:bool}"
        ),
    ),
    "balance TOAD --runs 10 --jobs 1 --seed 1": (
        0,
        (
            "{mode:str seed:int runs:int encounters:[str] kinds:[{kind:str cost:str ranked:[{id:str "
            "homebrew:bool cost:int without:float effect:float error:float effect_per_cost:float with:[] "
            "flag:NoneType left:float checks:float value:float value_error:float value_per_cost:float "
            "refund:int remark:str}] unjudged:[{id:str reason:str}] advice:[{id:str text:str}]}]}"
        ),
    ),
    "diff old.yaml new.yaml": (
        1,
        (
            "{ok:bool notes:[] changes:[{change:str kind:str id:str renamed_from:NoneType fields:[] "
            "breaking:bool text:str}]}"
        ),
    ),
    "packs": (
        0,
        (
            "{games:[{id:str name:str packs:[str] mode:str}] packs:[{id:str name:str version:str text:str "
            "requires:[str] default_mode:NoneType modes:[str] options:[{id:str text:str values:[str] "
            "default:str}]}]}"
        ),
    ),
}


def answer(call, folder):
    pack = "pack: {id: a, name: A, version: 1.0.0}\nconditions: {%s: {}}"
    write(folder, {"wrong.yaml": "campaign: {packs: [enrgy]}", "old.yaml": pack % "wet", "new.yaml": pack % "dry"})
    words, _, line = call.partition(" < ")
    words = [{"LINE": TEST, "TOAD": str(EXAMPLES / "toad")}.get(word, word) for word in words.split()]
    words = [str(folder / word) if word.endswith(".yaml") else word for word in words]
    done = CliRunner().invoke(group, [*words, "--format", "json"], input=line)
    return done.exit_code, shape(json.loads(done.stdout))


@pytest.mark.parametrize("call", ANSWERS)
def test_the_exit_status_and_the_json(tmp_path, call):
    assert answer(call, tmp_path) == ANSWERS[call]
