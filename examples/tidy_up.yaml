# A task written by hand. Try it with: simgen design examples/tidy_up.yaml
format: simgen.task/1
instruction: put the can in the basket, then put the red mug away, without moving the bottle
scene:
  objects:
    - {id: cabinet, category: cabinet}
    - {id: mug, category: mug, color: red}
    - {id: can, category: can}
    - {id: basket, category: basket, size: [0.2, 0.16, 0.07]}
    - {id: bottle, category: bottle}
  relations:
    - {predicate: on, args: [bottle, cabinet]}
order:
  - {predicate: inside, args: [can, basket]}
  - {predicate: inside, args: [mug, cabinet.middle_drawer]}
goal:
  - {predicate: inside, args: [can, basket]}
  - {predicate: inside, args: [mug, cabinet.middle_drawer]}
  - {predicate: closed, args: [cabinet.middle_drawer]}
keep:
  - {predicate: still, args: [bottle]}
