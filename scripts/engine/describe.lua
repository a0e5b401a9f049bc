-- A tool: what menus and `mino list` say about one file.

local layers = require "engine.layers"

---@param check boolean whether to validate it too
---@return { kind: string, name: string, description: string? }
return function(check)
  local loaded = layers.load()
  if check then require("engine.faults").raise(require "engine.validate" (loaded)) end
  local layer = loaded.stack[#loaded.stack]
  return {
    kind = layer.root and "rules" or layer.value.kind == "mode" and "mode" or "mod",
    name = layers.name(layer),
    description = layer.value.description,
  }
end
