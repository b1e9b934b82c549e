"""Small packs for the tests of the book and the workbench."""

import json

FROST = """
    pack:
      id: frost
      name: Frost Magic
      version: 1.0.0
      authors: [Ada Winter]
      license: CC-BY-4.0
      requires: {energy: ">=1,<2"}
    spells:
      ice_lance:
        name: Ice Lance
        cost: 4
        tags: [cold]
        text: A spear of ice for {self.cost} Energy.
        ruling: It is {self.cost * 2} feet long.
        params: {target: character}
        effect: damage(target, 3)
    bands:
      tricky: {ds: 4}
    patch:
      spells:
        fireball:
          cost: 5
          tags: {add: [cold]}
    remove:
      spells: [teleport]
    scenarios:
      the_lance_bites:
        characters:
          isolde: {class: wizard, spells: [ice_lance, shield, charm]}
          troll: {npc: true, energy: 7}
        steps:
          - do: isolde cast ice_lance troll
            expect: [troll.energy == 4]
"""

# Whatever of this a page takes for markup leaves an element with `data-live`, or an image, a script or an odd link.
NASTY = (
    '"\'></style></title></textarea></select><b data-live>b</b><img data-live src=x onerror="window.ran=1">'
    "<script>window.ran=1</script> [link](javascript:window.ran=1) ![picture](picture.png) <javascript:window.ran=1>"
    " {{% raw %}} `</code><i data-live>`"
)


def hostile_pack():
    """A pack with NASTY in every place that takes words."""
    words = {"name": NASTY, "text": NASTY, "ruling": [NASTY], "gm_notes": NASTY}
    told = {"name": NASTY, "text": NASTY}
    say = 'say("{actor} and {actor.motto}")'
    header = {"id": "nasty", "version": "1.0.0", "requires": {"energy": ">=1"}, "url": "javascript:window.ran=1"}
    return json.dumps(
        {
            "pack": header | told | {"authors": [NASTY], "license": NASTY},
            "kinds": {"relics": told | {"fields": {"weight": told | {"type": "number"}}}},
            "relics": {"idol": words | {"weight": 1}},
            "spells": {
                "hex": words | {"cost": 1, "enhanced": NASTY},
                "mute": {"name": NASTY, "cost": 1, "effect": f"{say} # {NASTY}"},
            },
            "stats": {"motto": told | {"type": "text"}},
            "rules": {"law": words},
            "conditions": {"hexed": words},
            "options": {"mood": told | {"values": [NASTY, "calm"]}},
            "actions": {"boast": told | {"effect": say}},
            "characters": {"eve": words | {"motto": NASTY}},
            "patch": {"spells": {"shield": {"name": NASTY, "effect": {"after": f"{say} # {NASTY}"}}}},
            "scenarios": {
                "boasting": {"name": NASTY, "steps": [{"do": "eve boast", "expect": ['eve.motto == "meek"']}]}
            },
        },
        indent=1,
    )
