# Where the flywheel starts, and the tasks by which it is judged. No proposer sees the latter, and none may repeat them.
start: [lift, pick_place, stack]
held_out:
  - {task: lift the lemon}
  - {task: lift the mug}
  - {task: lift the sponge with two distractors}
  - {task: lift the bottle, stress: aged_shoulder}
  - {task: put the apple in the bowl}
  - {task: put the box in the pot}
  - {task: put the sponge in the basket}
  - {task: put the orange in the pot}
  - {task: put the packet in the basket with two distractors}
  - {task: put the can in the pot, stress: aged_transmission}
  - {task: put the mug in the basket}
  - {task: put the pear in the basket, stress: heavy_payload}
  - {task: put the box on the plate}
  - {task: put the apple on the tray with two distractors}
  - {task: put the can on the cutting board}
  - {task: put the lemon on the plate, stress: aged_elbow}
  - {task: put the cup on the tray}
  - {task: put the ball on the plate}
  - {task: put the can and the apple in the basket}
  - {task: put the box and the lemon on the tray}
