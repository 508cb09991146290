#!lua
-- Write one batch if every fence still holds. ARGV is a run of sections, each led by its length.
-- The first line makes a full Redis refuse the script as a whole, not in the middle.
local prefix, marker_seconds = ARGV[1], ARGV[2]
local i = 3
local function section(width, each)
  local count = tonumber(ARGV[i])
  i = i + 1
  for _ = 1, count do
    if each(ARGV[i], ARGV[i + 1], ARGV[i + 2]) == false then return false end
    i = i + width
  end
  return true
end

if not section(2, function(shard, fence) return redis.call('HGET', prefix .. 'leases', shard) == fence end) then
  return 0
end
section(3, function(shard, episode, data) redis.call('HSET', prefix .. 'started:' .. shard, episode, data) end)
section(3, function(shard, episode, data) redis.call('HSET', prefix .. 'states:' .. shard, episode, data) end)
section(3, function(shard, episode, data)
  redis.call('HDEL', prefix .. 'started:' .. shard, episode)
  redis.call('HDEL', prefix .. 'states:' .. shard, episode)
  redis.call('SET', prefix .. 'ended:' .. episode, data, 'EX', marker_seconds)
end)
for first = i, #ARGV, 2000 do
  redis.call('HSET', prefix .. 'pending', unpack(ARGV, first, math.min(first + 1999, #ARGV)))
end
return 1
