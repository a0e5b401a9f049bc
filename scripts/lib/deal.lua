-- Dealers. Inside `deal`, math.random draws from a stream that nothing else disturbs.
-- All of them cope with any set of pieces.

local deal = {}

---@generic T
---@param list T[]
---@return T
local function any(list)
  return list[math.random(#list)]
end

---@param list string[]
---@param name string
---@return boolean
local function has(list, name)
  for _, item in ipairs(list) do
    if item == name then return true end
  end
  return false
end

---Whether the rules have just the pieces that an original game's dealer knew.
---@param game mino.Game
---@param names string[]
---@return boolean
local function has_only(game, names)
  for _, name in ipairs(game.pieces) do
    if not has(names, name) then return false end
  end
  return #game.pieces == #names
end

---Each piece is as likely as any other, whatever came before.
---@type mino.Dealer
function deal.uniform(game)
  return math.sample(game.pieces, 64) -- scripts that change dealers depend on the count
end

---One of each piece, shuffled; then another such bag.
---@type mino.Dealer
function deal.bag(game)
  return math.shuffled(game.pieces)
end

---These pieces, and then no more; or with `loop`, the same again.
---@param names string[]
---@param loop? boolean
---@return mino.Dealer
function deal.fixed(names, loop)
  local dealt = 0
  return function()
    dealt = loop and dealt % #names + 1 or dealt + 1
    return names[dealt]
  end
end

---Draws up to `draws` times for a piece that is not among the last few dealt.
---@param how { draws: integer, history: string[], never_first?: string[] } history: oldest first
---@return mino.Dealer
function deal.history(how)
  local recent, first = table.move(how.history, 1, #how.history, 1, {}), true
  return function(game)
    local name
    if first then
      local openers = {}
      for _, piece in ipairs(game.pieces) do
        if not has(how.never_first or {}, piece) then table.insert(openers, piece) end
      end
      name, first = any(openers[1] and openers or game.pieces), false
    else
      for _ = 1, how.draws do
        name = any(game.pieces)
        if not has(recent, name) then break end
      end
    end
    table.insert(recent, name)
    table.remove(recent, 1)
    return name
  end
end

local TGM_NAMES = { "I", "Z", "S", "J", "L", "O", "T" }

---The first Grand Master's dealer: up to four tries for a piece that is not among the last four.
---With `generator` it draws as the arcade does, from that state or, if true, from one that the seed
---picks. Other pieces than its seven always draw from Mino's generator.
---@param generator? integer|boolean
---@return mino.Dealer
function deal.tgm(generator)
  local recent, never_first = { "Z", "Z", "Z", "Z" }, { "S", "Z", "O" }
  local otherwise = deal.history { draws = 4, history = recent, never_first = never_first }
  if not generator then return otherwise end

  local state ---@type integer?
  local function draw()
    state = (state * 0x41C64E6D + 12345) & 0xFFFFFFFF
    return TGM_NAMES[(state >> 10 & 0x7FFF) % 7 + 1]
  end
  return function(game)
    if not has_only(game, TGM_NAMES) then return otherwise(game) end
    local name
    if state then
      for _ = 1, 3 do
        name = draw()
        if not has(recent, name) then break end
        name = draw() -- thrown away, but for the last
      end
    else
      state = generator == true and math.random(0, 0xFFFFFFFF) or math.tointeger(generator)
      assert(state, "the generator must be true, false or a whole number")
      repeat name = draw() until not has(never_first, name)
    end
    table.insert(recent, name)
    table.remove(recent, 1)
    return name
  end
end

local NES_NAMES = { "T", "J", "Z", "O", "S", "L", "I" }
local NES_IDS = { 2, 7, 8, 10, 11, 14, 18 }

---One step of the NES's shift register.
---@param register integer
---@return integer
function deal.nes_step(register)
  return register >> 1 | ((register >> 1 ~ register >> 9) & 1) << 15
end

---The NES's dealer. Its register steps once a tick, so the pieces depend on the player's timing;
---with `steady` it steps once a piece. It starts at `register`, or else where the seed puts it.
---Other pieces than its seven get the same idea: one more draw if the first repeats.
---@param how? { register?: integer, steady?: boolean }
---@return mino.Dealer
function deal.nes(how)
  how = how or {}
  local register, count, last_id, last_tick = how.register, 0, 0, nil
  local otherwise = deal.history { draws = 2, history = { "" } }
  return function(game)
    if not has_only(game, NES_NAMES) then return otherwise(game) end
    register = register or math.random(2, 0xFFFF)
    if last_tick then
      local steps = how.steady and 1 or math.max((game.tick - last_tick) % 32767, 1)
      for _ = 1, steps do register = deal.nes_step(register) end
    end
    last_tick, count = game.tick, count + 1
    local index = ((register >> 8) + count) % 8
    if index == 7 or NES_IDS[index + 1] == last_id then
      register = deal.nes_step(register)
      index = ((register >> 8) % 8 + last_id) % 7
    end
    last_id = NES_IDS[index + 1]
    return NES_NAMES[index + 1]
  end
end

local GAMEBOY_NAMES = { "L", "J", "I", "O", "Z", "S", "T" }

---The Game Boy's dealer, with the seeded generator in place of its hardware timer: two of its three
---draws are refused if their number, OR-ed with the last two pieces', gives the older one's.
---@return mino.Dealer
function deal.gameboy()
  local older, newer = 0, 0
  return function(game)
    local names = has_only(game, GAMEBOY_NAMES) and GAMEBOY_NAMES or game.pieces
    local number
    for _ = 1, 3 do
      number = math.random(#names) - 1
      if number | newer | older ~= older then break end
    end
    older, newer = newer, number
    return names[number + 1]
  end
end

---A run of `length` uniform draws, which then repeats.
---@param length integer
---@return mino.Dealer
function deal.looped(length)
  local run, place = {}, 0
  return function(game)
    place = place % length + 1
    run[place] = run[place] or any(game.pieces)
    return run[place]
  end
end

local SEGA_NAMES = { "I", "Z", "S", "O", "T", "L", "J" }

---Sega's dealer: 1000 pieces from the arcade's generator, and then the same again. It starts at
---`state`, or else where the seed puts it; 0 gives the power-on pattern. Other pieces than its
---seven get `deal.looped(1000)`.
---@param state? integer
---@return mino.Dealer
function deal.sega(state)
  local otherwise, first, dealt = deal.looped(1000), state, 0
  return function(game)
    if not has_only(game, SEGA_NAMES) then return otherwise(game) end
    first = first or math.random(0xFFFFFFFF) | 1 -- even states repeat sooner
    if dealt % 1000 == 0 then state = first end
    dealt = dealt + 1
    state = (state == 0 and 0x2A6D365A or state) * 41 * 0x10001 & 0xFFFFFFFF
    return SEGA_NAMES[(state >> 16 & 63) % 7 + 1]
  end
end

return deal
