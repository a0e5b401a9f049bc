-- The game is won when `options.time` is up.

local function count_down(game)
  local left, rate = game:ticks(game.options.time) - game.tick, game.rules.rate
  local seconds = math.max(math.floor(left / rate + 0.5), 0)
  game.stats.time_left = ("%d:%02d"):format(seconds // 60, seconds % 60)
  if left <= 0 then return game:win("time up") end
  game:after(math.max(left - math.max(seconds - 1, 0) * rate, 1), count_down)
end

---@type mino.Rules
return {
  kind = "mode",
  name = "Ultra",
  description = "Score as much as you can before the time is up.",
  options = { time = "2min" },
  menu = { time = { label = "Time", choices = { "1min", "2min", "3min", "5min", "10min" } } },
  countdown = "3s",
  figure = "score",
  on = { start = { clock = count_down } },
}
