format: simgen.task/1
instruction: carry the glass of juice to the tray without spilling
scene:
  objects:
    - id: glass
      category: glass
      size: [0.06, 0.06, 0.105]
      region:
        x: [0.338, 0.65]
        y: [-0.28, 0.28]
      liquid: juice
    - id: tray
      category: tray
      size: [0.28, 0.2, 0.032]
      region:
        x: [0.338, 0.65]
        y: [-0.28, 0.28]
goal:
  - {predicate: 'on', args: [glass, tray]}
keep:
  - {predicate: unspilled, args: [glass]}
paraphrases:
  - could you move the glass of juice to the tray, and don't spill it?
  - I need you to pick up the glass of juice and put it to the tray, taking care not to spill it
  - move the glass of juice to the tray, and don't spill it
  - grab the glass of juice and place it to the tray without spilling it
  - put the glass of juice to the tray, and don't spill it
  - I need you to place the glass of juice to the tray, and don't spill it
  - place the glass of juice to the tray, taking care not to spill it
  - please move the glass of juice to the tray without spilling it
  - pick up the glass of juice and put it to the tray without spilling it
  - place the glass of juice to the tray without spilling it
  - take the glass of juice and set it to the tray, taking care not to spill it, please
  - take the glass of juice and set it to the tray, and don't spill it, please
  - put the glass of juice to the tray, taking care not to spill it, please
  - pick the glass of juice up and place it to the tray, and don't spill it
  - place the glass of juice to the tray without spilling it, please
plan:
  - {skill: pick, args: [glass]}
  - {skill: carry, args: [glass, tray]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 201d101e22dfd959
  chosen: [glass.size, glass.region, tray.size, tray.region, clearance, detours]
