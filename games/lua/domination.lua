-- The domination game on a graph: choose a vertex that dominates at least one more vertex, itself
-- or a neighbour. A position is the mask of the vertices that are not yet dominated.
--
--   sprague solve domination.lua --graph petersen
local g = graph()

game.start = (1 << g.vertices) - 1

function game.options(left)
  for v = 0, g.vertices - 1 do
    local dominated = left & (g.masks[v] | 1 << v)
    if dominated ~= 0 then move(left & ~dominated) end
  end
end
