-- A tool: the text of every generated file, by its path in the repository.

local annotations = require "engine.annotations"
local hook_header = require "engine.hook_header"
local reference = require "engine.reference"

---@param given { page: string, libraries: table<string, string> } the texts as they stand
---@return table<string, string>
return function(given)
  local texts = {
    ["docs/reference.md"] = reference(given.page, given.libraries),
    ["scripts/types/mino.lua"] = annotations.definitions(),
    ["src/core/hook_list.h"] = hook_header(),
  }
  for name in pairs(given.libraries) do
    texts[("scripts/types/mino/%s.lua"):format(name)] = annotations.signpost(name)
  end
  return texts
end
