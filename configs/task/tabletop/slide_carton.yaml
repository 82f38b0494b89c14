format: simgen.task/1
instruction: slide the carton next to the bowl
scene:
  objects:
    - id: carton
      category: carton
      size: [0.054, 0.054, 0.135]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
    - id: bowl
      category: bowl
      size: [0.14, 0.14, 0.06]
      region:
        x: [0.342, 0.646]
        y: [-0.274, 0.274]
goal:
  - {predicate: next_to, args: [carton, bowl]}
keep:
  - {predicate: grounded, args: [carton]}
paraphrases:
  - please slide the carton beside the bowl
  - slide the carton beside the bowl
  - I need you to slide the carton near the bowl
  - could you drag the carton beside the bowl?
  - please drag the carton next to the bowl
  - I need you to slide the carton next to the bowl
  - drag the carton next to the bowl
  - drag the carton beside the bowl
  - drag the carton near the bowl
  - could you drag the carton near the bowl?
  - slide the carton near the bowl
plan:
  - {skill: pick, args: [carton]}
  - {skill: slide, args: [carton, bowl]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 0b6bb41d1b9349cd
  chosen: [carton.size, carton.region, bowl.size, bowl.region, clearance, detours]
