format: simgen.task/1
instruction: open the lidded box, put the battery and the sponge in it and close it
scene:
  objects:
    - id: lidded_box
      category: lidded_box
      size: [0.19, 0.15, 0.1012]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - {id: lid, category: box_lid, fits: lidded_box}
    - id: battery
      category: battery
      size: [0.033, 0.033, 0.061]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: sponge
      category: sponge
      size: [0.088, 0.056, 0.03]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
  relations:
    - {predicate: closed, args: [lidded_box]}
goal:
  - {predicate: inside, args: [battery, lidded_box]}
  - {predicate: inside, args: [sponge, lidded_box]}
  - {predicate: closed, args: [lidded_box]}
order:
  - {predicate: open, args: [lidded_box]}
  - {predicate: inside, args: [battery, lidded_box]}
  - {predicate: inside, args: [sponge, lidded_box]}
  - {predicate: closed, args: [lidded_box]}
paraphrases:
  - open the lidded box up, place the battery and the sponge in it and make sure it is closed
  - open the lidded box up, place the battery and the sponge in it and shut it
  - please make sure the lidded box is open, move the battery and the sponge into it and make sure it is closed
  - make sure the lidded box is open, move the battery and the sponge into it and shut it
  - open the lidded box up, put the battery and the sponge inside it and shut it
  - please open the lidded box up, move the battery and the sponge into it and shut it
  - make sure the lidded box is open, set the battery and the sponge in it and close it
  - make sure the lidded box is open, place the battery and the sponge in it and make sure it is closed
  - I need you to open the lidded box, move the battery and the sponge into it and close it
  - open the lidded box up, move the battery and the sponge into it and close it, please
  - open the lidded box up, put the battery and the sponge in it and make sure it is closed
  - open the lidded box, set the battery and the sponge in it and close it
  - open the lidded box up, move the battery and the sponge into it and make sure it is closed, please
  - make sure the lidded box is open, place the battery and the sponge inside it and make sure it is closed, please
  - make sure the lidded box is open, place the battery and the sponge in it and close it
plan:
  - {skill: pick, args: [lid]}
  - {skill: take_lid_off, args: [lid, lidded_box]}
  - {skill: pick, args: [battery]}
  - {skill: place, args: [battery, lidded_box]}
  - {skill: pick, args: [sponge]}
  - {skill: place, args: [sponge, lidded_box]}
  - {skill: pick, args: [lid]}
  - {skill: put_lid_on, args: [lid, lidded_box]}
evidence:
  trials: 30
  successes: 29
  low: 0.833
  high: 0.994
  rounds: 2
  seed: 0
  fingerprint: eed09a3b0a1f24e1
  chosen:
    - lidded_box.size
    - lidded_box.region
    - lid.size
    - lid.region
    - battery.size
    - battery.region
    - sponge.size
    - sponge.region
    - clearance
    - detours
