-- Plain data as one line of ASCII, and back: for messages, and for what outlasts a reload.

local native = require "engine.native"

local parcel = {}

local PLAIN = { number = true, string = true, boolean = true }

---@param character string
---@return string
local function escape(character) return ("\\%03d"):format(character:byte()) end

---@param value number|string|boolean
---@return string
local function plain(value)
  if type(value) ~= "string" then return ("%q"):format(value) end
  return "'" .. value:gsub("[^ !#-&(-Z^-~]", escape) .. "'"
end

---@param data table
---@param depth integer how many more levels of tables to take
---@return string text
---@return any skipped the first key whose entry could not be written
function parcel.write(data, depth)
  local items, skipped = {}, nil
  for key, value in pairs(data) do
    local text = PLAIN[type(value)] and plain(value)
      or type(value) == "table" and depth > 0 and parcel.write(value, depth - 1)
    if text and PLAIN[type(key)] then
      items[#items + 1] = ("[%s]=%s"):format(plain(key), text)
    elseif skipped == nil then
      skipped = key
    end
  end
  return "{" .. table.concat(items, ",") .. "}", skipped
end

---A damaged text, which only a replay can bring, gives an empty table.
---@param text string?
---@return table
function parcel.read(text)
  local chunk = text and native.literal("return " .. text, {})
  local data = chunk and chunk()
  return type(data) == "table" and data or {}
end

return parcel
