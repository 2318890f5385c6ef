-- Batches of movements.

-- Returns a function that takes so many bits, the lowest of each byte first, and one that says whether only zeros are left.
local function bit_stream(bytes)
  local position, filled = 0, #bytes
  while bytes:byte(filled) == 0 do filled = filled - 1 end
  return function(count)
    local value = 0
    for i = 0, count - 1 do
      local byte = bytes:byte(math.floor(position / 8) + 1)
      value = value + math.floor(byte / 2 ^ (position % 8)) % 2 * 2 ^ i
      position = position + 1
    end
    return math.floor(value)
  end, function()
    return position >= 8 * filled or (position > 8 * filled - 8 and bytes:byte(filled) < 2 ^ (position % 8))
  end
end

local function unpack_rotation(any, take)
  if any == 0 then
    local half_yaw = take(9) * math.pi / 512
    return { 0, math.sin(half_yaw), 0, math.cos(half_yaw) }
  end
  local largest, rotation, rest = take(2), {}, 1
  for i = 1, 3 do
    local component = (take(9) - 255) / (255 * math.sqrt(2))
    rotation[(largest + i) % 4 + 1], rest = component, rest - component * component
  end
  rotation[largest + 1] = math.sqrt(math.max(0, rest))
  return rotation
end

local function next_index(index, take)
  local zeros = 0
  while take(1) == 0 do zeros = zeros + 1 end
  return math.floor((index + 2 ^ zeros + take(zeros)) % 2 ^ 32)
end

-- A movement has its index, then x, y and z in centimetres at 1 to 3, and its rotation.
local function whole_batch(count, take)
  local movements, origin, width, index = {}, {}, {}, 0
  for axis = 1, 3 do
    local zigzag = take(take(5))
    origin[axis], width[axis] = zigzag % 2 == 0 and zigzag / 2 or -(zigzag + 1) / 2, take(5)
  end
  for i = 1, count do
    index = next_index(index, take)
    movements[i] = { index = index }
    for axis = 1, 3 do movements[i][axis] = origin[axis] + take(width[axis]) end
    movements[i].rotation = unpack_rotation(take(1), take)
  end
  return movements
end

local function take_form(take)
  local whole, level, height, turn = take(1) == 1, take(5), take(5), take(2)
  assert(turn < 3)
  return { level, height, level, whole = whole, turn = turn }
end

-- One that cannot be placed has only its index.
local function short_batch(take, is_over, known, sent)
  local movements, usual, index = {}, take_form(take), 0
  while not is_over() do
    index = next_index(index, take)
    local form, earlier, movement = take(1) == 1 and take_form(take) or usual, known[index], { index = index }
    local in_reach = earlier and earlier.sent < sent and math.floor(sent / 128) - math.floor(earlier.sent / 128) <= 4
    local from = form.whole and { 0, 0, 0, rotation = { 0, 0, 0, 1 } } or in_reach and earlier
    for axis = 1, 3 do
      local low, half = take(form[axis]), math.floor(2 ^ form[axis] / 2)
      movement[axis] = from and from[axis] + (low - from[axis] + half) % 2 ^ form[axis] - half or nil
    end
    movement.rotation = form.turn > 0 and unpack_rotation(form.turn - 1, take) or from and from.rotation
    movements[#movements + 1] = movement
  end
  return movements
end

-- Wireshark visits each packet in order once, and then in any order. So what was placed the first time is kept.
local known_poses, placed = {}, {}

function readers.PACKED_MOVEMENTS(part, tvb, at, tree, frame)
  local range, layout, movements = tvb(at), part.parts[1], placed[frame.place]
  if not movements then
    local take, is_over = bit_stream(tvb:raw(at))
    local count, known = take(8), known_poses[frame.session] or {}
    movements = count > 0 and whole_batch(count, take) or short_batch(take, is_over, known, frame.sent)
    known_poses[frame.session], placed[frame.place] = known, count == 0 and movements or nil
    for _, movement in ipairs(frame.visited and {} or movements) do
      local earlier = known[movement.index]
      movement.sent = frame.sent
      if movement[1] and (not earlier or earlier.sent <= frame.sent) then known[movement.index] = movement end
    end
  end
  for _, movement in ipairs(movements) do
    if movement[1] then
      local item = tree:add(layout.field, range)
      item:add(layout.parts[1].field, range, movement.index)
      add_vector(layout.parts[2], range, { movement[1] / 100, movement[2] / 100, movement[3] / 100 }, item)
      add_vector(layout.parts[3], range, movement.rotation, item)
    else
      tree:add(unplaced_field, range, movement.index)
    end
  end
  return tvb:len()
end

-- Packed objects.

local function little_endian(value, size)
  return size == 0 and "" or string.char(math.floor(value % 256)) .. little_endian(math.floor(value / 256), size - 1)
end

local MD5_SHIFTS = { 7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21 }

-- The version 3 UUID of a text, which is its MD5 (RFC 1321) with six bits set.
local function named_id(text)
  local padded = text .. "\128" .. ("\0"):rep((55 - #text) % 64) .. little_endian(8 * #text, 8)
  local words, sums = ByteArray.new(padded, true), { 0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476 }
  for block = 0, #padded - 1, 64 do
    local a, b, c, d = sums[1], sums[2], sums[3], sums[4]
    for i = 0, 63 do
      local round, word = math.floor(i / 16) + 1, 0
      local mixed = ({
        bit.bxor(d, bit.band(b, bit.bxor(c, d))), bit.bxor(c, bit.band(d, bit.bxor(b, c))),
        bit.bxor(b, c, d), bit.bxor(c, bit.bor(b, bit.bnot(d))),
      })[round]
      local first = block + 4 * (({ i, 5 * i + 1, 3 * i + 5, 7 * i })[round] % 16)
      for j = 3, 0, -1 do word = 256 * word + words:get_index(first + j) end
      local sum = (a + mixed + word + math.floor(math.abs(math.sin(i + 1)) * 2 ^ 32)) % 0x100000000
      a, b, c, d = d, (b + bit.rol(sum, MD5_SHIFTS[4 * round - 3 + i % 4])) % 0x100000000, b, c
    end
    for i, value in ipairs({ a, b, c, d }) do sums[i] = (sums[i] + value) % 0x100000000 end
  end
  sums[2] = bit.bor(bit.band(sums[2], 0xff0fffff), 0x300000) % 0x100000000
  sums[3] = bit.bor(bit.band(sums[3], 0xffffff3f), 0x80) % 0x100000000
  return little_endian(sums[1], 4) .. little_endian(sums[2], 4) .. little_endian(sums[3], 4) .. little_endian(sums[4], 4)
end

local function leaves(parts, into)
  for _, part in ipairs(parts) do
    if part.kind == "GROUP" then
      leaves(part.parts, into)
    else
      for _ = 1, part.axes and #part.axes or 1 do into[#into + 1] = part end
    end
  end
  return into
end

-- Returns the body that a packed one stands for.
local function unpack_object(parts, tvb)
  local is_sent, at, values, by_key, owner = bit_stream(tvb:raw(0, 5)), 5, {}, {}, nil
  local function take(count)
    at = at + count
    return count > 0 and tvb(at - count, count):raw() or ""
  end
  local function leb128()
    local byte = take(1):byte()
    return byte < 128 and UInt64(byte) or leb128() * 128 + (byte - 128)
  end
  for i, part in ipairs(leaves(parts, {})) do
    local size, counted, value = part.axes and 4 or part.size, part.kind == "TEXT" or part.kind == "BYTES", ""
    if is_sent(1) == 0 then
      value, owner = part.key == "type_name" and "Avatar" or "", part.key == "owner_id" and i or owner
    elseif part.kind == "U32" or part.kind == "TIME" then
      value = leb128():encode(true):sub(1, size)
    else
      value = take((counted or part.kind == "STR") and leb128():tonumber() or size)
    end
    assert(counted or #value <= size)
    values[i] = counted and little_endian(#value, 4) .. value or value .. ("\0"):rep(size - #value)
    by_key[part.key] = values[i]
  end
  assert(at == tvb:len() and is_sent(1) == 0)
  if owner then
    local id = ByteArray.new(by_key.id, true):tohex(true):gsub("(........)(....)(....)(....)", "%1-%2-%3-%4-", 1)
    values[owner] = named_id(id .. by_key.username:sub(5))
  end
  return ByteArray.new(table.concat(values), true):tvb("Unpacked MXP object")
end
