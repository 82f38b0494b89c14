count: 3
views: 3
families: [kettle, moka_pot, stapler, computer_mouse, lemon, pen_holder, paint_can, candle, sponge]
assets: null
seed: 0
out: null
