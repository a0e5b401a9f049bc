-- After a clear the stack does not move down as one: loose pieces fall, and may clear again.

---@type mino.Rules
return {
  name = "Cascade",
  description = "Loose pieces fall after a clear, and can set off chains.",
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  settle = require("mino.cascade").settle,
  on = {
    clear = {
      chain = function(game, event)
        if event.chain > 1 then game:announce("Chain " .. event.chain) end
      end,
    },
  },
}
