-- A comply rule. After taking, a player says from which of the sets A and B the opponent must take.
-- The first move may be from either.
--
--   sprague period 'comply.lua:A=(1,4),B=(2,7)'

local A = parameter("A", {1, 3})
local B = parameter("B", {2, 4})

game.states = {"free", "A", "B"}
game.transitions = {
  {from = {"free", "A"}, take = A, to = {"A", "B"}},
  {from = {"free", "B"}, take = B, to = {"A", "B"}},
}
