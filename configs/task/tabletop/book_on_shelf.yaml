format: simgen.task/1
instruction: put the book on the shelf
scene:
  objects:
    - id: book
      category: book
      size: [0.1, 0.03, 0.14]
      region:
        x: [0.319, 0.623]
        y: [-0.441, -0.061]
    - id: shelf
      category: shelf
      size: [0.27, 0.46, 0.48]
      region:
        x: [0.471, 0.692]
        y: [0.395, 0.616]
        yaw: [-2.55, -1.95]
goal:
  - {predicate: inside, args: [book, shelf.top_shelf]}
paraphrases:
  - please move the book onto the shelf
  - set the book on the shelf
  - could you pick up the book and put it on the shelf?
  - please grab the book and place it on the shelf
  - could you pick the book up and place it on the shelf?
  - set the book on the shelf, please
  - I need you to place the book on the shelf
  - take the book and set it on the shelf
  - pick the book up and place it on the shelf
  - I need you to take the book and set it on the shelf
  - pick up the book and put it on the shelf
  - place the book on the shelf
  - grab the book and place it on the shelf
  - move the book onto the shelf
  - could you put the book on the shelf?
plan:
  - {skill: pick, args: [book]}
  - {skill: place, args: [book, shelf.top_shelf]}
evidence:
  trials: 20
  successes: 20
  low: 0.839
  high: 1.0
  rounds: 1
  seed: 0
  fingerprint: 02b96b1221217721
  chosen: [book.size, book.region, shelf.size, shelf.region, clearance, detours]
