format: simgen.task/1
instruction: put all five boxes in the bin
scene:
  objects:
    - id: box_1
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.336, 0.652]
        y: [-0.285, 0.285]
    - id: box_2
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.336, 0.652]
        y: [-0.285, 0.285]
    - id: box_3
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.336, 0.652]
        y: [-0.285, 0.285]
    - id: box_4
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.336, 0.652]
        y: [-0.285, 0.285]
    - id: box_5
      category: box
      size: [0.05, 0.05, 0.05]
      region:
        x: [0.336, 0.652]
        y: [-0.285, 0.285]
    - id: bin
      category: bin
      size: [0.2666, 0.2059, 0.12]
      region:
        x: [0.336, 0.652]
        y: [-0.285, 0.285]
goal:
  - {predicate: inside, args: [box_1, bin]}
  - {predicate: inside, args: [box_2, bin]}
  - {predicate: inside, args: [box_3, bin]}
  - {predicate: inside, args: [box_4, bin]}
  - {predicate: inside, args: [box_5, bin]}
paraphrases:
  - could you put all five boxes inside the bin?
  - please set all five boxes inside the bin
  - move all five boxes into the bin
  - place all five boxes in the bin
  - set all five boxes in the bin
  - I need you to put all five boxes in the bin
  - please move all five boxes into the bin
  - set all five boxes in the bin, please
  - place all five boxes in the bin, please
  - I need you to place all five boxes inside the bin
  - set all five boxes inside the bin
  - put all five boxes inside the bin
  - place all five boxes inside the bin
plan:
  - {skill: pick, args: [box_1]}
  - {skill: place, args: [box_1, bin]}
  - {skill: pick, args: [box_2]}
  - {skill: place, args: [box_2, bin]}
  - {skill: pick, args: [box_3]}
  - {skill: place, args: [box_3, bin]}
  - {skill: pick, args: [box_4]}
  - {skill: place, args: [box_4, bin]}
  - {skill: pick, args: [box_5]}
  - {skill: place, args: [box_5, bin]}
evidence:
  trials: 40
  successes: 37
  low: 0.801
  high: 0.974
  rounds: 2
  seed: 0
  fingerprint: 6540885071781b3d
  chosen:
    - box_1.size
    - box_1.region
    - box_2.size
    - box_2.region
    - box_3.size
    - box_3.region
    - box_4.size
    - box_4.region
    - box_5.size
    - box_5.region
    - bin.size
    - bin.region
    - clearance
    - detours
