-- For seek.c: a mod that reads all 200 cells in each tick.

return {
  on = {
    tick = function(game)
      local count = 0
      for y = 0, 19 do
        for x = 0, 9 do
          if game:cell(x, y) then count = count + 1 end
        end
      end
      game.stats.cells = count
    end,
  },
}
