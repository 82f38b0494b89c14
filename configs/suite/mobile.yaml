# Tasks across a room, for a robot with wheels. The last three take six skills or more, not counting the driving.
format: simgen.suite/1
robot: mobile
tasks:
  fetch_can: move the can from the sideboard to the table
  round_the_chair: there is a chair. take the apple from the cart and put it in the bowl on the sideboard
  mug_to_drawer: take the mug from the cart, put it in the drawer and close it
  load_the_cart: there is a chair. move the can, the apple and the mug from the sideboard to the cart
  collect_groceries: >-
    put the can on the sideboard, the lemon on the cart and the carton on the side table in the basket
  serve_and_clear: >-
    there is a chair. move the apple from the sideboard to the plate, move the cup from the cart to the tray,
    then put the sponge on the side table and move the bottle from the table to the cart
