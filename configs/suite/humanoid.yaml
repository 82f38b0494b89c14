# Tasks for a standing robot with two hands.
format: simgen.suite/1
robot: humanoid
tasks:
  can_in_basket: put the can in the basket
  stack_boxes: stack the red box on the blue box
  lift_basket: lift the basket with both hands
  apple_on_plate: put the apple on the plate
