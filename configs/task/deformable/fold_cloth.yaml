format: simgen.task/1
instruction: fold the cloth in half
scene:
  objects:
    - id: cloth
      category: cloth
      color: blue
      size: [0.3, 0.15, 0.006]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: folded, args: [cloth]}
paraphrases:
  - I need you to fold the cloth
  - fold the cloth
  - I need you to fold the cloth in two
  - fold the cloth over
  - I need you to fold the cloth over
  - please fold the cloth in half
  - fold the cloth in two
plan:
  - {skill: fold, args: [cloth]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 61fdc8c4ac8f64ad
  chosen: [cloth.size, cloth.region, clearance, detours]
