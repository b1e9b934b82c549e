pack:
  id: tokens
  name: Tokens
  version: 1.0.0
  license: MIT
  text: A mode with no chance, in which failure pays for success.

modes:
  tokens:
    name: Tokens
    text: Choose to fail and gain a token, or spend one to succeed. Everyone starts with one.
    gives: verdict
    pure_chance: true
    resolve: |
      let side = first(sides)
      let choices = if side.who.tokens > 0 then [false, true] else [false] end
      if ask(side.who, spend, one_of=choices) then
        side.who.tokens -= 1
        side.margin = 1
      else
        side.who.tokens += 1
        side.margin = -1
      end
      say("Tokens left to {side.who}: {side.who.tokens}.")

stats:
  tokens: {default: 1, min: 0, seen_by: everyone}

questions:
  spend: {type: flag, prompt: "Do you spend a token to succeed?"}
