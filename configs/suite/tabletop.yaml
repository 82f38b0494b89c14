# Fifty tabletop tasks that between them use every skill. The last eighteen take six skills or more.
# `simgen design tabletop` makes the task files in configs/task/tabletop from these sentences.
format: simgen.suite/1
tasks:
  reach_apple: reach for the apple
  lift_kettle: lift the kettle
  banana_in_basket: put the banana in the basket with three distractors
  stack_boxes: stack the red box on the blue box
  nest_bowls: stack the left bowl on the right bowl
  bowl_between: put the bowl between the plate and the can on the tray
  mug_beside_plate: put the yellow and white mug to the left of the plate
  spare_the_glass: put the lemon in the bowl without moving the glass
  book_in_caddy: in an office, put the book in the left compartment of the caddy
  book_on_shelf: put the book on the shelf
  mug_under_spout: put the mug under the coffee machine and turn it on
  wine_on_rack: put the wine bottle on the wine rack
  open_drawer: open the middle drawer of the cabinet
  close_microwave: close the microwave
  open_fridge: in a kitchen with 50 objects, open the fridge
  open_toolbox: in a workshop, open the toolbox
  uncover_pot: take the lid off the pot
  turn_off_stove: turn off the stove
  switch_on_lamp: turn on the lamp
  press_button: press the green button
  push_plate: push the plate to the front of the stove
  push_box: push the box to the left of the can
  slide_carton: slide the carton next to the bowl
  insert_peg: insert the peg into the peg block
  pen_in_holder: put the pen in the pen holder
  hang_mug: hang the mug on the mug tree
  stand_bottle_up: stand the bottle up
  flip_box: turn the box upside down
  unblock_drawer: move the can out of the way and open the bottom drawer
  make_toast: put the bread in the toaster, then turn it on
  heat_pan: turn on the stove and put the frying pan on it
  mug_in_drawer: put the mug in the top drawer and close it
  heat_mug: put the mug in the microwave, close it and turn it on, then put the apple on the plate
  chill_groceries: put the milk and the butter in the fridge and close it
  empty_fridge: open the fridge, put the can from the fridge on the tray, put the lemon on the plate and close the fridge
  cook_apple: take the lid off the pot, put the apple in it, put the pot on the stove, put the lid back on the pot and turn on the stove
  gather_fruit: put the apple, the orange and the lemon in the basket
  build_tower: stack the red box on the blue box, the green box on the red box and the yellow box on the green box
  set_table: put the plate in the center of the table, the fork to the left of the plate, the knife to the right of the plate and the cup behind the plate
  pack_toolbox: in a workshop, put the screwdriver and the wrench in the toolbox and close it
  pack_box: open the lidded box, put the battery and the sponge in it and close it
  sort_into_drawers: put the can in the top drawer and the box in the bottom drawer, and close both drawers
  move_between_drawers: take the stapler out of the top drawer, put it in the middle drawer and close it
  swap_bowls: the blue bowl is on the left plate and the green bowl is on the right plate. swap the bowls
  tidy_desk: in an office, put the pen in the pen holder, the phone in the tray and the book in the caddy, then turn off the lamp
  unpack_groceries: take the ketchup, the can and the butter out of the basket and put them on the tray
  stock_cupboard: put the jar and the cup in the cupboard and close it
  make_breakfast: put the bread in the toaster and turn it on, put the mug under the coffee machine and turn it on
  bin_the_boxes: put all five boxes in the bin
  wash_up: put the bowl and the cup in the dish rack, hang the mug on the mug tree, and put the sponge on the plate, then close the drawer
