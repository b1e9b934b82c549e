# Each action here gives way to one of the same id in another pack.

events:
  new_scene:
    text: A scene ends and another begins.
  new_day:
    text: A day begins. It comes after `new_scene`.
  time_passed:
    text: The clock has moved on.
    fields: {minutes: number}

actions:
  wait:
    unless: [actions.wait]
    by: gm
    text: Lets some minutes pass.
    example: wait 10
    params:
      minutes: {type: number, min: 0, prompt: "How many minutes?"}
    effect: |
      say("{minutes} {if minutes == 1 then 'minute passes' else 'minutes pass' end}.")
      pass_time(minutes)

  new_scene:
    unless: [actions.new_scene]
    by: gm
    text: Starts a new scene, which ends any fight.
    effect: |
      say("A new scene begins.")
      change_scene(0)

  new_day:
    unless: [actions.new_day]
    by: gm
    text: Starts a new day, which is also a new scene.
    effect: |
      say("A new day dawns.")
      change_scene(24 * 60)
      announce(new_day)

procedures:
  change_scene:
    reads: start a new scene after {minutes} [minute|minutes]
    text: Ends any fight, lets some minutes pass, and starts a new scene.
    given: {minutes: number}
    effect: |
      end_fight()
      pass_time(minutes)
      announce(new_scene)
