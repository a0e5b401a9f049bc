-- Adds the pentominoes to any rule set. They turn by whatever kicks it has for all pieces.

---@type mino.Rules
return {
  name = "Pentominoes",
  description = "Adds the 18 pieces of five cells.",
  pieces = require "mino.pentominoes",
}
