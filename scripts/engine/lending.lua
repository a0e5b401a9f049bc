-- Finds out whether hooks only borrow their event. Those that write its name only as `event.key`
-- cannot keep the table or go through it. So they cannot tell if it is used again, or if it lacks
-- the keys that they do not name. Whatever is in doubt, a comment included, counts against.

local native = require "engine.native"

local MAX_BYTES, MAX_KEYS = 10000, 20

---@param hook function
---@param keys table<string, boolean> gains those that it names
---@return boolean
local function borrows(hook, keys)
  local text, name = native.definition(hook)
  if not text then return false end
  if not name then return true end
  if name == "_ENV" or #text > MAX_BYTES then return false end
  local declared = false
  for after in text:gmatch("%f[%w_]" .. name .. "%f[^%w_]()") do
    ---@cast after -string, +integer
    local key, inner = text:match("^%.([%a_][%w_]*)(%.?[%w_]*)", after)
    if key then
      keys[key] = keys[key] or #inner < 2 or inner == ".vars"
    elseif declared or text:find("function", after, true) then -- a closure may hold on to it
      return false
    else
      declared = true
    end
  end
  return declared
end

---@param hooks function[]
---@return table<string, boolean>? keys if they all borrow: those that they name, each with false if
---its value too is only borrowed. A piece's `vars` would hold on to the piece.
return function(hooks)
  local keys, count = {}, 0
  for _, hook in ipairs(hooks) do
    if not borrows(hook, keys) then return nil end
  end
  for _ in pairs(keys) do count = count + 1 end
  return count <= MAX_KEYS and keys or nil
end
