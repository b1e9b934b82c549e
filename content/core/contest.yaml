# A ruleset describes the sides and calls `contest`. The mode answers, and the procedures in `totals.yaml` turn its
# answer into totals, which the ruleset judges. Neither names the other, so any ruleset plays in any mode.

kinds:
  modes:
    text: A way to settle what is uncertain.
    needs: [name, resolve]
    fields:
      gives:
        text: >-
          What `resolve` sets. `number` is each side's `luck`, about as large as a d10 shows. `verdict` is the
          first side's `margin`. With `nothing`, the ratings alone decide.
        one_of: [number, nothing, verdict]
        default: number
      chosen:
        text: The players pick their own numbers.
        type: flag
      pure_chance:
        text: Neither difficulty nor skill plays a part, so nobody is asked about them.
        type: flag
    scripts:
      resolve:
        text: Settles a contest of one side or two. The one who began it comes first.
        given: {sides: list of side}
    check: |
      if self.gives == number and not sets(self, luck) then
        warn("{self} gives a number, but its `resolve` never sets a side's `luck`.")
      elif self.gives == verdict and not sets(self, margin) then
        warn("{self} gives a verdict, but its `resolve` never sets a side's `margin`.")
      end

records:
  side:
    text: One party to a contest. The ruleset fills in the fields up to `needs`, and the mode the rest.
    fields:
      who: character
      bonus: {type: number, text: What the ruleset adds to luck.}
      flat: {type: number, text: The rating where there is no luck.}
      pool: {type: number or none, text: What a chosen number is drawn from.}
      fixed: {type: number or none, text: A number that needs no luck. The mode never sees such a side.}
      needs:
        type: number or none
        text: >-
          What luck and `bonus` must reach. In a mode that gives no number, what `flat` is measured against.
          It is `none` when the mode has two sides to settle.
      luck: number
      margin: {type: number, text: "A verdict. Below 0 fails; 0 just succeeds, or is a tie."}
      twist: [none, luck, mishap]
      stakes: {type: text, text: "From the ruleset: what a high or a low number costs, for a player who picks it."}

  outcome:
    text: How a check came out.
    fields:
      success: flag
      total: number
      margin: number
      twist: [none, luck, mishap]

procedures:
  contest:
    text: Lets the mode settle the sides, then reveals every secret answer.
    given: {sides: list of side}
    effect: |
      let playing = sides where it.fixed == none
      if any(playing) then
        mode.resolve(playing)
      end
      reveal()
      if count(playing) == 2 then
        last(playing).margin = -first(playing).margin
      end

events:
  judged:
    text: The ruleset has judged one side of a contest. `margin` is how far it is above what it needed.
    fields: {who: character, side: side, margin: number}

result:
  success: {type: flag, text: Whether the action worked., unless: [result.success]}
  total: {type: number, text: The actor's number., unless: [result.total]}
  margin: {type: number, text: How far that was above what was needed., unless: [result.margin]}
  twist: {one_of: [none, luck, mishap], text: A stroke of fate that overrode the numbers., unless: [result.twist]}
