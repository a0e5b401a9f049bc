-- Finds what a misspelt name was meant to be.

---Edits between two words, a swap of neighbours counting as one.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local before, above = {}, {}
  for j = 0, #b do above[j] = j end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local change = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + change)
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        row[j] = math.min(row[j], before[j - 2] + 1)
      end
    end
    before, above = above, row
  end
  return above[#b]
end

---@param word any
---@param ... table<any, any> the known names are their keys
---@return string hint to end a message with; "" if no name is near
return function(word, ...)
  if type(word) ~= "string" or #word > 48 then return "" end
  local best, least = nil, math.max(#word // 3, #word > 1 and 1 or 0) + 1
  for _, known in ipairs { ... } do
    for name in pairs(known) do
      if type(name) == "string" and math.abs(#name - #word) < least then
        local edits = distance(word:lower(), name:lower())
        if edits < least then best, least = name, edits end
      end
    end
  end
  return best and ('; did you mean "%s"?'):format(best) or ""
end
