-- The highest gravity there is. Rules that lock without delay get one, or no piece could be moved.

local lock = require "mino.lock"

---@type mino.Rules
return {
  name = "20G",
  description = "Pieces are on the ground as soon as they appear.",
  gravity = "20G",
  lock = {
    policy = modify(function(old) return old == lock.when_blocked and lock.step_reset or old end),
  },
}
