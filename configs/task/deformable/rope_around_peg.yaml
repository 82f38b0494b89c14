format: simgen.task/1
instruction: wrap the rope around the peg
scene:
  objects:
    - id: rope
      category: rope
      size: [0.34, 0.014, 0.014]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: peg
      category: post
      size: [0.03, 0.03, 0.06]
      region:
        x: [0.38, 0.608]
        y: [0.0, 0.304]
        yaw: [2.2416, 4.0416]
goal:
  - {predicate: around, args: [rope, peg]}
notes: ['''peg'' is modelled as a post.']
paraphrases:
  - loop the rope around the peg
  - lay the rope around the peg
  - please lay the rope around the peg
  - please wrap the rope around the peg
  - I need you to wind the rope around the peg
  - please loop the rope around the peg
  - wind the rope around the peg
plan:
  - {skill: lay, args: [rope, peg]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 67b39a1a81ab7164
  chosen: [rope.size, rope.region, peg.size, peg.region, clearance, detours]
