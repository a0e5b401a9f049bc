-- A tool: which function of mino.deal the rules' dealer is, if it is one of those as it stands.

local files = require "engine.files"
local layers = require "engine.layers"
local native = require "engine.native"

---@return integer? file mino.deal, if the rules have loaded it
local function find_library()
  local from, exists, file = files.RECIPE, true, nil
  while exists and not file do
    exists, file = pcall(native.find, from, "require mino.deal")
    from = from + 1
  end
  return exists and file or nil
end

---@return string? name
return function()
  local deal, file = layers.load().rules.deal, find_library()
  if not file or native.where(deal) ~= native.name(file) then return nil end
  for name, dealer in pairs(files.run(file)) do
    if dealer == deal then return name end
  end
end
