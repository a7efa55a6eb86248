-- Take any amount from one of two heaps, or take from both, at most r times as many from one as
-- from the other. With r = 1 this is Wythoff's game, and gets its fast solvers.
--
--   sprague query ratio-wythoff.lua:r=3 20,30

parameter("r", 2, 1)

game.heaps = 2
game.moves = {
  {to = "x - k, y", where = "k >= 1"},
  {to = "x, y - k", where = "k >= 1"},
  {to = "x - k, y - l", where = "k >= 1 and k <= r*l and l <= r*k"},
}
