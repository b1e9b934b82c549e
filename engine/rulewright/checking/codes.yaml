# Every code that `check` can report, by topic. `explain`, SARIF and docs/diagnostics.md all come from here, and the
# tests check that each `wrong` raises its code alone and each `right` is clean.
# An example is the body of a pack, unless it has a `pack:` or `campaign:` of its own. `# file: NAME` starts a file.

Files and YAML:
  unreadable:
    summary: A file cannot be read.
    text: >-
      It is not UTF-8, UTF-16 or Windows-1252 text, its permissions forbid reading, it is not an ordinary file,
      or it is a link that leads out of its pack.
    wrong: |
      # file: lore.yaml, saved as cp1251
      pack: {id: lore, name: Предания старины глубокой, version: 1.0.0}
    right: |
      # file: lore.yaml, saved as utf-8
      pack: {id: lore, name: Предания старины глубокой, version: 1.0.0}
  too-large:
    summary: Something is past one of the limits.
    text: The limits on files, nesting, aliases, scripts and numbers keep a stranger's pack from hanging your computer.
    wrong: |
      stats:
        coins: {default: 99999999999999999999}
    right: |
      stats:
        coins: {default: 1000000}
  yaml-syntax:
    summary: A file is not YAML.
    text: >-
      Often a colon lacks its space, a quote or a bracket is not closed, or a value starts with a sign such as `*`,
      `{` or `@`. Only the first such mistake in a file is reported.
    wrong: |
      rules:
        travel:
          name: Travel
          text:A day's walk is twenty miles.
    right: |
      rules:
        travel:
          name: Travel
          text: A day's walk is twenty miles.
  wrong-indent:
    summary: A line is indented too far, or not far enough.
    text: The indent says what belongs to what. Sections start their line, ids are one step in, and keys two.
    wrong: |
      actions:
        wave:
        effect: say("Hello.")
    right: |
      actions:
        wave:
          effect: say("Hello.")
  tab:
    summary: A line is indented with a tab.
    text: YAML allows only spaces in an indent. Most editors can be set to type spaces for the Tab key.
    wrong: "stats:\n\tcoins: number\n"
    right: |
      stats:
        coins: number
  duplicate-key:
    summary: A key is given twice.
    text: Other YAML readers keep the last one in silence, and the first is lost.
    wrong: |
      stats:
        coins: {default: 5, default: 10}
    right: |
      stats:
        coins: {default: 10}
  unquoted-range:
    summary: A range of versions lacks its quotes.
    text: A value that starts with `>` begins a block of text in YAML.
    wrong: |
      pack:
        id: example
        name: Example
        version: 1.0.0
        requires:
          core: >=1
    right: |
      pack:
        id: example
        name: Example
        version: 1.0.0
        requires:
          core: ">=1"
  cut-short:
    summary: "A `: ` or a ` #` cuts a plain value short."
    text: >-
      In a value that does not start with a quote, `: ` begins a new key and ` #` begins a comment, even between
      quotes further on. Below a `|`, everything is safe. It is only a warning where the rest may be a real comment.
    wrong: |
      actions:
        wave:
          effect: say("Listen: hello.")
    right: |
      actions:
        wave:
          effect: |
            say("Listen: hello.")
  split-by-comma:
    summary: A comma splits a value inside `{…}` or `[…]`.
    text: Between these brackets every comma ends a value, even one inside a call or a sentence.
    wrong: |
      actions:
        think: {effect: tell(actor, "Hmm.")}
    right: |
      actions:
        think:
          effect: tell(actor, "Hmm.")
  folded-script:
    summary: A script below `>` has a comment in it.
    text: "`>` joins its lines into one, so the comment swallows the rest. `|` keeps the lines."
    wrong: |
      actions:
        wave:
          effect: >
            # Be polite.
            say("Hello.")
    right: |
      actions:
        wave:
          effect: |
            # Be polite.
            say("Hello.")
  word-processor:
    summary: A curly quote, a no-break space or a long dash stands for a plain one.
    text: Word processors and phones put these in as you type. They are welcome in names and descriptions.
    wrong: |
      actions:
        wave:
          effect: say(“Hello.”)
    right: |
      actions:
        wave:
          effect: say("Hello.")
  yaml-tag:
    summary: A value starts with `!`.
    text: That begins a YAML tag, with which other programs build objects. Packs have none.
    wrong: |
      stats:
        hero: {type: flag, formula: !self.npc }
    right: |
      stats:
        hero: {type: flag, formula: not self.npc}

Entries:
  unknown-section:
    summary: There is no such section.
    text: It is misspelt, or it is declared under `kinds` by a pack that this one does not require.
    wrong: |
      conditons:
        tired: {}
    right: |
      conditions:
        tired: {}
  unknown-key:
    summary: An entry has a key that its kind does not.
    text: No key is passed over in silence. To give a kind a new field, patch its `fields` under `kinds`.
    wrong: |
      conditions:
        tired: {stakcs: true}
    right: |
      conditions:
        tired: {stacks: true}
  missing-key:
    summary: A key that is needed is not there.
    text: The message names each one. A key with nothing after its colon counts as left out.
    wrong: |
      actions:
        wave: {name: Wave}
    right: |
      actions:
        wave: {name: Wave, effect: say("Hello.")}
  wrong-value:
    summary: A value is of the wrong sort, or is not one of those allowed.
    text: Write numbers in digits, flags as `true` or `false`, and lists in `[…]`. `yes` and `no` are text.
    wrong: |
      conditions:
        tired: {stacks: yes}
    right: |
      conditions:
        tired: {stacks: true}
  out-of-range:
    summary: A number is below its field's `min` or above its `max`.
    text: The bounds are declared with the field, under `kinds`.
    wrong: |
      kinds:
        goods: {fields: {price: {min: 0}}}
      goods:
        rope: {price: -2}
    right: |
      kinds:
        goods: {fields: {price: {min: 0}}}
      goods:
        rope: {price: 2}
  bad-id:
    summary: An id has a capital, a space or a sign in it.
    text: An id is small letters, digits and `_`, and starts with a letter. What players read goes under `name`.
    wrong: |
      conditions:
        Worn Out: {}
    right: |
      conditions:
        worn_out: {name: Worn Out}
  unknown-entry:
    summary: An id names no entry.
    text: It is misspelt, or its entry is in a pack that is not required.
    wrong: |
      rules:
        dawn:
          when:
            new_dya: say("The sun is up.")
    right: |
      rules:
        dawn:
          when:
            new_day: say("The sun is up.")
  unknown-type:
    summary: There is no such type.
    text: >-
      A type is `number`, `flag`, `text`, `dice`, `tag`, `range`, a list of words, or the singular of a kind. Types combine,
      as in `list of spell`, `pile of card`, `number for each character` and `class or none`.
    wrong: |
      stats:
        coins: integer
    right: |
      stats:
        coins: number
  name-clash:
    summary: A name is already taken.
    text: A field, a parameter or a kind cannot have a name that means something else in the same place.
    wrong: |
      procedures:
        walk: {given: {end: number}, effect: say("Walking.")}
    right: |
      procedures:
        walk: {given: {miles: number}, effect: 'say("{miles} miles.")'}

Packs and patches:
  unknown-pack:
    summary: A pack cannot be found.
    text: A built-in pack is found by its id. For any other, give the path from the file that names it.
    wrong: |
      campaign: {packs: [./lor.yaml]}
      # file: lore.yaml
      pack: {id: lore, name: Lore, version: 1.0.0}
    right: |
      campaign: {packs: [./lore.yaml]}
      # file: lore.yaml
      pack: {id: lore, name: Lore, version: 1.0.0}
  not-installed:
    summary: A pack from a repository or a zip has not been fetched, or does not match the lock.
    text: >-
      Only `rulewright install` fetches packs. Run it after you add such a pack or change its `ref`, and on each new
      computer. `install` gives the same code when a fetch fails.
    wrong: |
      campaign: {packs: [{git: "https://example.org/lore.git", ref: v1.0.0}]}
    right: |
      campaign: {packs: [./lore.yaml]}
      # file: lore.yaml
      pack: {id: lore, name: Lore, version: 1.0.0}
  bad-source:
    summary: A pack cannot be taken from the place that is named.
    text: >-
      A repository's address starts with `https://`, `http://` or `git://`, and `folder` stays inside it. Only your own
      files may name a path on this computer; a fetched pack may not.
    wrong: |
      campaign: {packs: [{git: "git@example.org:lore.git"}]}
    right: |
      campaign: {packs: [./lore.yaml]}
      # file: lore.yaml
      pack: {id: lore, name: Lore, version: 1.0.0}
  duplicate-pack:
    summary: Two packs in one game have the same id.
    text: This often comes of copying a pack and keeping its header.
    wrong: |
      campaign: {packs: [./north.yaml, ./south.yaml]}
      # file: north.yaml
      pack: {id: north, name: North, version: 1.0.0}
      # file: south.yaml
      pack: {id: north, name: South, version: 1.0.0}
    right: |
      campaign: {packs: [./north.yaml, ./south.yaml]}
      # file: north.yaml
      pack: {id: north, name: North, version: 1.0.0}
      # file: south.yaml
      pack: {id: south, name: South, version: 1.0.0}
  bad-version:
    summary: A version, or a range of versions, cannot be read.
    text: A version is three numbers. A range is comparisons joined by commas; a bare `1.2` means any 1.2.x.
    wrong: |
      pack: {id: example, name: Example, version: first}
    right: |
      pack: {id: example, name: Example, version: 1.0.0}
  wrong-version:
    summary: A required pack is not in the range of versions asked for.
    text: Built-in packs start at 1.0.0.
    wrong: |
      pack: {id: example, name: Example, version: 1.0.0, requires: {core: ">=99"}}
    right: |
      pack: {id: example, name: Example, version: 1.0.0, requires: {core: ">=1,<2"}}
  newer-format:
    summary: A file is written for a later rulewright.
    text: "`format` is the version of the file format, not of the pack. Upgrade rulewright to read it."
    wrong: |
      pack: {id: example, name: Example, version: 1.0.0, format: 99}
    right: |
      pack: {id: example, name: Example, version: 1.0.0, format: 1}
  circular:
    summary: Packs require one another, or entries start from one another.
    text: One of them must stand on its own.
    wrong: |
      conditions:
        tired: {like: weary}
        weary: {like: tired}
    right: |
      conditions:
        tired: {stacks: true}
        weary: {like: tired}
  redefined:
    summary: An id is defined twice in one section.
    text: To change another pack's entry, patch it. To replace it whole, list it under `remove` as well.
    wrong: |
      stats:
        npc: {type: flag, name: Extra}
    right: |
      patch:
        stats:
          npc: {name: Extra}
  bad-patch:
    summary: A patch cannot be applied.
    text: "`add` and `remove` change a list, and `before` and `after` a script. Anything else takes a new value."
    wrong: |
      patch:
        actions:
          pass:
            effect: {add: say("Time goes by.")}
    right: |
      patch:
        actions:
          pass:
            effect: {after: say("Time goes by.")}
  not-required:
    summary: A pack changes an entry of a pack that it does not require.
    text: Load order means nothing, so `requires` is what says whose change comes on top.
    wrong: |
      pack: {id: example, name: Example, version: 1.0.0}
      conditions:
        tired: {}
      remove:
        conditions: [tired]
    right: |
      pack: {id: example, name: Example, version: 1.0.0, requires: {lore: {path: lore.yaml}}}
      remove:
        conditions: [tired]
      # file: lore.yaml
      pack: {id: lore, name: Lore, version: 1.0.0}
      conditions:
        tired: {}
  conflict:
    summary: Two unrelated packs disagree.
    text: Neither builds on the other, so neither wins. A patch in the campaign settles it.
    wrong: |
      campaign: {packs: [./north.yaml, ./south.yaml]}
      # file: north.yaml
      pack: {id: north, name: North, version: 1.0.0}
      patch: {actions: {pass: {name: Bide}}}
      # file: south.yaml
      pack: {id: south, name: South, version: 1.0.0}
      patch: {actions: {pass: {name: Linger}}}
    right: |
      campaign: {packs: [./north.yaml, ./south.yaml]}
      patch: {actions: {pass: {name: Linger}}}
      # file: north.yaml
      pack: {id: north, name: North, version: 1.0.0}
      patch: {actions: {pass: {name: Bide}}}
      # file: south.yaml
      pack: {id: south, name: South, version: 1.0.0}
      patch: {actions: {pass: {name: Linger}}}
  removed:
    summary: An entry is removed, but something still names it.
    text: Remove or patch what names it too, or leave the entry in.
    wrong: |
      remove:
        procedures: [change_scene]
    right: |
      remove:
        procedures: [change_scene]
        actions: [new_scene, new_day]

Scripts:
  syntax:
    summary: A script cannot be read.
    text: Only the first such mistake in a script is reported.
    wrong: |
      actions:
        wave:
          effect: if fight.round = 1 then say("Hello.") end
    right: |
      actions:
        wave:
          effect: if fight.round == 1 then say("Hello.") end
  missing-end:
    summary: An `if`, `for` or `while` has no `end`.
    text: An indent does not close a block. A chain of `elif` needs just one `end`.
    wrong: |
      actions:
        wave:
          effect: |
            if actor.npc then
              say("Hello.")
    right: |
      actions:
        wave:
          effect: |
            if actor.npc then
              say("Hello.")
            end
  unknown-name:
    summary: A script names something that is not there.
    text: >-
      A name is a parameter, a local made with `let`, the id of an entry, a tag, or one that the script is given.
      A local made inside a block ends with it.
    wrong: |
      actions:
        greet:
          params: {friend: character}
          effect: tell(freind, "Hello.")
    right: |
      actions:
        greet:
          params: {friend: character}
          effect: tell(friend, "Hello.")
  ambiguous-name:
    summary: A name could mean entries of two kinds.
    text: Put the name of its section before it.
    wrong: |
      kinds: {goods: {}, towns: {}}
      goods: {amber: {}}
      towns: {amber: {}}
      actions:
        boast:
          effect: say("I have seen {amber}.")
    right: |
      kinds: {goods: {}, towns: {}}
      goods: {amber: {}}
      towns: {amber: {}}
      actions:
        boast:
          effect: say("I have seen {towns.amber}.")
  unknown-field:
    summary: A value has no such field or stat.
    text: A character's stats are declared under `stats`, and other fields with their kind.
    wrong: |
      stats: {coins: number}
      actions:
        beg:
          effect: actor.cions += 1
    right: |
      stats: {coins: number}
      actions:
        beg:
          effect: actor.coins += 1
  wrong-type:
    summary: A value is not of the type that is needed there.
    text: Nothing is converted in silence. Text is not a number, and a number is neither true nor false.
    wrong: |
      stats: {coins: number}
      actions:
        beg:
          effect: actor.coins = "three"
    right: |
      stats: {coins: number}
      actions:
        beg:
          effect: actor.coins = 3
  wrong-arguments:
    summary: A call is given too many values, too few, or one by an unknown name.
    text: The help line shows how the call is written.
    wrong: |
      actions:
        think:
          effect: tell("Hmm.")
    right: |
      actions:
        think:
          effect: tell(actor, "Hmm.")
  read-only:
    summary: A script sets something that cannot change in play.
    text: Options, stats with a `formula`, and the fields of entries that are not live are fixed.
    wrong: |
      actions:
        hurry:
          effect: fight.round = 10
    right: |
      stats: {pace: number}
      actions:
        hurry:
          effect: actor.pace = 10
  rounding:
    summary: A division does not say how it rounds.
    text: Numbers are whole, so half of 1 is either 0 or 1. The script must say which.
    wrong: |
      stats: {coins: number}
      actions:
        share:
          effect: actor.coins = actor.coins / 2
    right: |
      stats: {coins: number}
      actions:
        share:
          effect: actor.coins = round_up(actor.coins / 2)
  bad-dice:
    summary: These dice cannot be rolled.
    text: Dice are written `3d6`, `4d6kh3`, `2d20kl1` or `4dF`, and cannot keep more than are rolled.
    wrong: |
      actions:
        gamble:
          effect: say("{2d6kh3}")
    right: |
      actions:
        gamble:
          effect: say("{3d6kh2}")
  missing-return:
    summary: A script that must give back a value can end without one.
    text: Every way through it must reach a `return`.
    wrong: |
      procedures:
        toll:
          returns: number
          effect: if fight.on then return 5 end
    right: |
      procedures:
        toll:
          returns: number
          effect: if fight.on then return 5 else return 1 end
  misplaced:
    summary: A call stands in a script where it has no meaning.
    text: "`cancel()` stops an event, so it belongs in a trigger."
    wrong: |
      actions:
        wave:
          effect: cancel()
    right: |
      actions:
        wave:
          effect: refuse("Not now.")
  script-stopped:
    summary: A script went wrong while the game was being set up.
    text: Most often it is a loop, or a chain of formulas, that never ends.
    wrong: |
      rules:
        omen:
          when:
            game_start: while true do pass_time(0) end
    right: |
      rules:
        omen:
          when:
            game_start: pass_time(10)

Campaigns and scenarios:
  unknown-mode:
    summary: There is no such mode.
    text: A mode is a built-in one, or comes from one of the campaign's packs. `rulewright packs` lists them.
    wrong: |
      campaign: {packs: [core], mode: tos}
      modes:
        toss: {name: Toss, resolve: for side in sides do side.luck = 1d2 end}
    right: |
      campaign: {packs: [./toss.yaml], mode: toss}
      # file: toss.yaml
      pack: {id: toss, name: Toss, version: 1.0.0}
      modes:
        toss: {name: Toss, resolve: for side in sides do side.luck = 1d2 end}
  unknown-option:
    summary: There is no such option.
    text: Packs declare their options under `options`. `rulewright packs` lists them.
    wrong: |
      campaign: {packs: [./lore.yaml], options: {wether: foul}}
      # file: lore.yaml
      pack: {id: lore, name: Lore, version: 1.0.0}
      options:
        weather: {values: [fair, foul]}
    right: |
      campaign: {packs: [./lore.yaml], options: {weather: foul}}
      # file: lore.yaml
      pack: {id: lore, name: Lore, version: 1.0.0}
      options:
        weather: {values: [fair, foul]}
  against-the-rules:
    summary: A character or another entry breaks a rule of its pack.
    text: The words are the pack's own, from a `check` or a bound. Change the entry, or patch the rule.
    wrong: |
      stats:
        purse: {default: 10}
        coins: {max: self.purse}
      characters:
        ada: {coins: 12}
    right: |
      stats:
        purse: {default: 10}
        coins: {max: self.purse}
      characters:
        ada: {coins: 10}
  invalid-line:
    summary: A line in a scenario or a tactic names something unknown, or leaves a question open.
    text: A line is `ACTOR ACTION`, then its answers. A tactic leaves out the actor.
    wrong: |
      scenarios:
        waiting:
          steps:
            - do: gm wiat 10
              expect: [not fight.on]
    right: |
      scenarios:
        waiting:
          steps:
            - do: gm wait 10
              expect: [not fight.on]
  empty-scenario:
    summary: A scenario expects nothing.
    text: Without an `expect`, a `refused` or an `odds`, it shows nothing about the rules.
    wrong: |
      scenarios:
        waiting:
          steps:
            - do: gm wait 10
    right: |
      scenarios:
        waiting:
          steps:
            - do: gm wait 10
              expect: [not fight.on]

Translations:
  bad-translation-file:
    summary: A file in `locale/` is not a gettext file that can be read.
    text: >-
      A quote is missing, a line is out of place, or the plural rule is not one that gettext knows.
      Until a broken line is mended, players read the source text in place of the whole file.
    wrong: |
      conditions:
        soaked: {}
      # file: locale/de.po
      msgid "Soaked"
      msgstr "Klatschnass
    right: |
      conditions:
        soaked: {}
      # file: locale/de.po
      msgid "Soaked"
      msgstr "Klatschnass"
  translation-values:
    summary: A translation uses a value that its source does not have.
    text: >-
      Copy what stands in braces as it is. You may move a value or leave it out, but not translate it or add one.
      Until it is mended, players read the source of this one text.
    wrong: |
      actions:
        wave: {effect: 'say("{actor} waves.")'}
      # file: locale/de.po
      msgid "{actor} waves."
      msgstr "{Spieler} winkt."
    right: |
      actions:
        wave: {effect: 'say("{actor} waves.")'}
      # file: locale/de.po
      msgid "{actor} waves."
      msgstr "{actor} winkt."

Warnings:
  stale-translation:
    summary: A translation is for a text that has been changed or removed.
    text: >-
      Players read the new text untranslated. `rulewright translate` brings the file up to date, and proposes the old
      translation for a text that was only reworded.
    wrong: |
      actions:
        wave: {effect: 'say("{actor} waves wildly.")'}
      # file: locale/de.po
      #: example.yaml:3
      msgid "{actor} waves."
      msgstr "{actor} winkt."
    right: |
      actions:
        wave: {effect: 'say("{actor} waves wildly.")'}
      # file: locale/de.po
      #: example.yaml:3
      msgid "{actor} waves wildly."
      msgstr "{actor} winkt wild."
  bad-phrase:
    summary: A procedure's `reads` does not fit what it is given.
    text: >-
      Each blank is one of the names under `given`, and each name that a call must give has one blank. Until then,
      calls are shown as code.
    wrong: |
      procedures:
        greet:
          reads: greet {whom}
          given: {who: character}
          effect: say("Hello, {who}.")
    right: |
      procedures:
        greet:
          reads: greet {who}
          given: {who: character}
          effect: say("Hello, {who}.")
  unused-local:
    summary: A name is made with `let` and never used.
    text: Often another name was typed in its place. A name that starts with `_` may go unused.
    wrong: |
      actions:
        gamble:
          effect: |
            let winnings = 2d6
            say("You win.")
    right: |
      actions:
        gamble:
          effect: |
            let winnings = 2d6
            say("You win {winnings}.")
  unused-param:
    summary: A parameter is asked for, and no script uses it.
    text: An entry with no script at all is left alone, since its answers are for the GM.
    wrong: |
      actions:
        greet:
          params: {friend: character}
          effect: tell(actor, "Hello.")
    right: |
      actions:
        greet:
          params: {friend: character}
          effect: tell(friend, "Hello.")
  unfilled-field:
    summary: An entry names a condition to give, and nothing fills one of that condition's fields.
    text: Only a script that names the condition can set its fields. If a field may stay empty, add `or none` to its type.
    wrong: |
      kinds:
        traps:
          fields: {leaves: condition}
          scripts:
            effect: {given: {victim: character}, default: "give(victim, self.leaves)"}
      conditions:
        tethered:
          fields: {anchor: character}
      traps:
        snare: {leaves: tethered}
    right: |
      kinds:
        traps:
          fields: {leaves: condition}
          scripts:
            effect: {given: {victim: character}, default: "give(victim, self.leaves)"}
      conditions:
        tethered:
          fields: {anchor: character or none}
      traps:
        snare: {leaves: tethered}
  unusable-picture:
    summary: A text or a cover names a picture that the book cannot print.
    text: >-
      A picture is a PNG, JPEG, GIF or WebP file of at most 5 MB, in the folder of its own pack or campaign. Its path
      starts from that folder. The book prints the description of any other.
    wrong: |
      rules:
        marsh: {text: "![A map of the marsh](https://example.com/marsh.png)"}
    right: |
      rules:
        marsh: {text: "[A map of the marsh](https://example.com/marsh.png)"}
  unknown-chapter:
    summary: The order of the book's chapters names one that there is not.
    text: A chapter goes by its title, or by the section that it prints.
    wrong: |
      pack: {id: example, name: Example, version: 1.0.0, book: {chapters: [actoins, rules]}}
    right: |
      pack: {id: example, name: Example, version: 1.0.0, book: {chapters: [actions, rules]}}
  unread-field:
    summary: An entry has a field that does nothing, because no script reads it.
    text: A kind lists such fields under `warn_if_unread`. Printing the value in the entry's `text` does not count.
    wrong: |
      kinds:
        traps:
          fields: {hurts: number}
          scripts: {effect: {}}
          warn_if_unread: {hurts: "read it in the `effect`, as `self.hurts`"}
      traps:
        pit: {hurts: 3, effect: say("You fall.")}
    right: |
      kinds:
        traps:
          fields: {hurts: number}
          scripts: {effect: {}}
          warn_if_unread: {hurts: "read it in the `effect`, as `self.hurts`"}
      traps:
        pit:
          hurts: 3
          effect: say("You fall, and take {self.hurts} damage.")
  unreachable:
    summary: Part of a script can never run.
    text: It comes after a `stop`, a `return` or a `refuse`.
    wrong: |
      actions:
        wave:
          effect: |
            stop
            say("Hello.")
    right: |
      actions:
        wave:
          effect: |
            if actor.npc then stop end
            say("Hello.")
  table-gap:
    summary: A number lies between two rows of a table, and in neither.
    text: A table is a kind with a field of type `range`. `look_up` gives `none` for such a number.
    wrong: |
      kinds:
        omens: {fields: {rolls: range}}
      omens:
        ill: {rolls: 1-2}
        good: {rolls: 4-6}
    right: |
      kinds:
        omens: {fields: {rolls: range}}
      omens:
        ill: {rolls: 1-3}
        good: {rolls: 4-6}
  table-overlap:
    summary: A number lies in two rows of a table.
    text: A range includes both of its ends. `look_up` gives only one of the rows.
    wrong: |
      kinds:
        omens: {fields: {rolls: range}}
      omens:
        ill: {rolls: 1-4}
        good: {rolls: 4-6}
    right: |
      kinds:
        omens: {fields: {rolls: range}}
      omens:
        ill: {rolls: 1-3}
        good: {rolls: 4-6}
  cannot-cancel:
    summary: A trigger cancels an event that happens anyway.
    text: An event can be cancelled only if the script that announces it looks at its `cancelled`.
    wrong: |
      conditions:
        dazed:
          when:
            turn_end: cancel()
    right: |
      conditions:
        dazed:
          when:
            turn_start: cancel()
  unraised-event:
    summary: Nothing raises an event.
    text: Its triggers never run, and what lasts until it never ends. Allow it if other packs are to raise it.
    wrong: |
      events:
        moonrise: {}
    right: |
      events:
        moonrise: {}
      actions:
        nightfall: {by: gm, effect: announce(moonrise)}
  similar-tags:
    summary: Two tags are nearly the same.
    text: A tag exists once an entry lists it, so a misspelt one is a new tag that matches nothing.
    wrong: |
      conditions:
        sick: {tags: [poison]}
        queasy: {tags: [posion]}
    right: |
      conditions:
        sick: {tags: [poison]}
        queasy: {tags: [poison]}
  rules-advice:
    summary: A pack has a doubt about a character or another entry.
    text: The words are the pack's own, from a `warn` in a `check`. The entry is allowed.
    wrong: |
      stats:
        coins:
          type: number
          check: if self.coins == 0 then warn("{self} is penniless.") end
      characters:
        ada: {coins: 0}
    right: |
      stats:
        coins:
          type: number
          check: if self.coins == 0 then warn("{self} is penniless.") end
      characters:
        ada: {coins: 0}  # allow: rules-advice
  similar-groups:
    summary: Two stacking groups are nearly the same.
    text: A group exists once a modifier names it, so a misspelt one is a new group, and its bonus stacks with the rest.
    wrong: |
      stats:
        guard: {default: 10}
      conditions:
        blessed: {modifiers: {guard: {add: 1, group: status}}}
        warded: {modifiers: {guard: {add: 2, group: staus}}}
    right: |
      stats:
        guard: {default: 10}
      conditions:
        blessed: {modifiers: {guard: {add: 1, group: status}}}
        warded: {modifiers: {guard: {add: 2, group: status}}}
  circular-stats:
    summary: A stat is worked out from itself.
    text: >-
      Reading it stops the game. The circle may run through formulas, modifiers, bounds, defaults and the procedures
      that they call. In a modifier, `base(bearer.stat)` reads the stat before modifiers.
    wrong: |
      stats:
        reach: {formula: self.stride + 1}
        stride: {formula: self.reach - 1}
    right: |
      stats:
        reach: {formula: self.stride + 1}
        stride: {default: 2}
  side-effect:
    summary: A formula, a bound, a modifier or a text rolls, draws, asks or changes the game.
    text: >-
      These are worked out each time that they are read, so such a stat never stays the same, and such a text cannot be
      printed. A `default` is worked out once, and may roll.
    wrong: |
      stats:
        might: {formula: 3d6}
    right: |
      stats:
        might: {type: number, default: 3d6}
  unprintable-text:
    summary: A text cannot be filled in, which stops the book.
    text: The book is printed before play, when there is no fight and nobody has acted.
    wrong: |
      rules:
        loot: {text: "Each hero gets {round_down(60 / count(characters))} coins."}
    right: |
      rules:
        loot: {text: The heroes share 60 coins.}
  modifier-stored:
    summary: A stat is read with its modifiers, and the result is stored in it.
    text: >-
      The bonus then stays when its source is gone, and counts twice until then. `+=` and `-=` change the stored value
      alone, and `base(who.stat)` reads it.
    wrong: |
      stats:
        might: {default: 10}
      conditions:
        raging: {modifiers: {might: {add: 2}}}
      actions:
        train:
          effect: |
            let better = actor.might + 1
            actor.might = better
    right: |
      stats:
        might: {default: 10}
      conditions:
        raging: {modifiers: {might: {add: 2}}}
      actions:
        train:
          effect: actor.might += 1
  gm-has-no-stats:
    summary: A script reads or changes a stat of the GM, or gives the GM a condition.
    text: "The GM has a name and nothing else. In an action with `by: gm`, `actor` is the GM."
    wrong: |
      stats:
        doom: {default: 3}
      actions:
        threaten: {by: gm, effect: gm.doom -= 1}
    right: |
      shared:
        doom: {default: 3}
      actions:
        threaten: {by: gm, effect: shared.doom -= 1}
  may-be-wrong-kind:
    summary: A value that may be of several kinds is used as just one of them.
    text: >-
      The game stops when it is of another kind. Ask first with `is`. A condition is for characters alone unless its `on`
      says otherwise.
    wrong: |
      kinds:
        things: {live: true}
      conditions:
        veiled: {}
      actions:
        veil:
          params: {target: character or thing}
          effect: give(target, veiled)
    right: |
      kinds:
        things: {live: true}
      conditions:
        veiled: {on: character or thing}
      actions:
        veil:
          params: {target: character or thing}
          effect: give(target, veiled)
  unknown-side:
    summary: A script names a side that no fight has.
    text: >-
      A comparison with it is never true, and `end_fight` stops the game. A fight without an encounter has the sides
      `party` and `foes`.
    wrong: |
      actions:
        parley: {effect: end_fight("prty")}
    right: |
      actions:
        parley: {effect: end_fight("party")}
  engine-contract:
    summary: Something that the engine itself uses is declared in a shape that the engine cannot use.
    text: >-
      Fights call the procedures `initiative` and `victory`. The engine fills in the fields of the core pack's events, and
      reads the stats `npc`, `standing`, `present`, `follows` and `tactic`. A patch may add to these, but must keep their
      types.
    wrong: |
      procedures:
        initiative: {given: {bonus: number}, returns: number, effect: return 1d20 + bonus}
    right: |
      stats:
        speed: {default: 0}
      procedures:
        initiative: {given: {who: character}, returns: number, effect: return 1d20 + who.speed}
  missing-script:
    summary: An entry lacks a script whose answer is used.
    text: The answer is then false, 0 or empty. If that is meant, say so with a `default` for the script.
    wrong: |
      kinds:
        feats:
          scripts:
            allowed: {returns: flag}
      feats:
        dodge: {}
      actions:
        learn:
          params: {feat: feat}
          effect: require(feat.allowed(), "Not yet.")
    right: |
      kinds:
        feats:
          scripts:
            allowed: {returns: flag, default: return true}
      feats:
        dodge: {}
      actions:
        learn:
          params: {feat: feat}
          effect: require(feat.allowed(), "Not yet.")
  plural-forms:
    summary: A message has plural forms in square brackets, which only a translation may have.
    text: In a pack's own message, choose the word with `if`.
    wrong: |
      actions:
        pick: {params: {n: number}, effect: 'say("{actor} picks {n} [apple|apples].")'}
    right: |
      actions:
        pick:
          params: {n: number}
          effect: say("{actor} picks {n} {if n == 1 then 'apple' else 'apples' end}.")
  missing-braces:
    summary: An expression stands where a value is text, so it is taken word for word.
    text: In a text, only what stands in braces is worked out.
    wrong: |
      stats:
        hair: {type: text, default: 'pick(["bald", "curly"])'}
    right: |
      stats:
        hair: {type: text, default: '{pick(["bald", "curly"])}'}
