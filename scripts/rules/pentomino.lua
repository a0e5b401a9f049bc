-- Guideline with pieces of five cells. No standard fixes their kicks, so they borrow SRS's.

local srs = require "mino.srs"

---@type mino.Rules
return {
  kind = "rules",
  extends = "guideline",
  name = "Pentomino",
  description = "Guideline with the 18 pieces of five cells.",

  pieces = replace(require "mino.pentominoes"),
  kicks = replace { all = srs.kicks.all, I5 = srs.kicks.I },
  spin = false,
}
