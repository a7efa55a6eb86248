-- Take any amount in S, but not the one that your opponent has just taken. The state is that amount.
--
--   sprague period no-repeat.lua:S=1,2,3,4,5

local S = parameter("S", {1, 2, 3})

game.states = {"start"}
game.transitions = {}

for _, amount in ipairs(S) do
  local allowed = {"start"}
  for _, last in ipairs(S) do
    if last ~= amount then table.insert(allowed, "after" .. last) end
  end
  table.insert(game.states, "after" .. amount)
  table.insert(game.transitions, {from = allowed, take = amount, to = "after" .. amount})
end
