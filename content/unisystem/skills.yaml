kinds:
  skills:
    text: What a character has learnt. Each starts at 0, and has no cap.
    stat: {default: 0, min: 0}

skills:
  acrobatics:
    text: Tumbling, balancing and leaping.
  acting:
    text: Playing a part.
  brawling:
    text: Fists, feet and furniture.
  climbing:
    text: Walls, ropes and drainpipes.
  computers:
    text: Using them, and getting into other people's.
  disguise:
    text: Looking like someone else.
  dodge:
    text: Not being where the blow lands.
  driving:
    text: Anything on wheels.
  electronics:
    text: Alarms, radios and wiring.
  first_aid:
    text: Keeping someone alive until help comes.
  guns:
    text: Pistols and rifles.
  haggling:
    text: Getting a better price.
  hand_weapon:
    text: Blades and clubs.
  intimidation:
    text: Getting your way by fear.
  lock_picking:
    text: Opening a lock without its key.
  mechanics:
    text: Mending and rigging machines.
  medicine:
    text: Diagnosis and surgery.
  notice:
    text: Spotting what matters.
  occult:
    text: What is written about things that should not exist.
  pickpocket:
    text: Lifting things unnoticed.
  research:
    text: Finding it in the records.
  smooth_talking:
    text: Getting your way by charm and lies.
  stealth:
    text: Moving unseen and unheard.
  streetwise:
    text: Knowing who runs the street.
  survival:
    text: Living off the land.
  swimming:
    text: Getting across, or under.
  throwing:
    text: Hitting it from here.
  tracking:
    text: Following a trail.
