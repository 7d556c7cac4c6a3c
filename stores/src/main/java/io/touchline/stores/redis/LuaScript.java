package io.touchline.stores.redis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The writes to Redis, each a Lua script that changes one key atomically. The first argument is
 * always the key's time to live in seconds, which the same script sets, so that no crash can leave
 * a key that never expires. Each constant's comment gives the other arguments.
 */
enum LuaScript {
  /**
   * {@code create}, {@code existing} or {@code replace}, then pairs of score and member; each score
   * is raised, never lowered. With {@code existing}, a missing key stays missing; with {@code
   * replace}, the stored scores go first. A new key is filled in pieces that Lua can unpack.
   */
  RAISE_SCORES(
      """
      if ARGV[2] == 'replace' then redis.call('DEL', KEYS[1]) end
      if redis.call('EXISTS', KEYS[1]) == 1 then
        for i = 3, #ARGV, 2 do
          local old = redis.call('ZSCORE', KEYS[1], ARGV[i + 1])
          if not old or tonumber(old) < tonumber(ARGV[i]) then
            redis.call('ZADD', KEYS[1], ARGV[i], ARGV[i + 1])
          end
        end
      elseif ARGV[2] ~= 'existing' then
        for i = 3, #ARGV, 2000 do
          redis.call('ZADD', KEYS[1], unpack(ARGV, i, math.min(i + 1999, #ARGV)))
        end
      end
      """),

  /**
   * The same for the key that holds the newest week, with the week's last day, counted from 1970,
   * before the pairs. The empty member, which is no query, has the negative of that day. With
   * {@code create}, a newer week takes the place of an older. Scores of any week but the key's are
   * dropped.
   */
  RAISE_WEEK(
      """
      local day, held = tonumber(ARGV[3]), 0 - tonumber(redis.call('ZSCORE', KEYS[1], '') or 0)
      if ARGV[2] == 'replace' or (ARGV[2] == 'create' and held < day) then
        redis.call('DEL', KEYS[1])
        redis.call('ZADD', KEYS[1], -day, '')
        for i = 4, #ARGV, 2000 do
          redis.call('ZADD', KEYS[1], unpack(ARGV, i, math.min(i + 1999, #ARGV)))
        end
      elseif held == day then
        for i = 4, #ARGV, 2 do
          local old = redis.call('ZSCORE', KEYS[1], ARGV[i + 1])
          if not old or tonumber(old) < tonumber(ARGV[i]) then
            redis.call('ZADD', KEYS[1], ARGV[i], ARGV[i + 1])
          end
        end
      end
      """),

  /**
   * The beat last seen, a new id, and {@code renew} or {@code keep}. Takes the new id if asked to,
   * or if that beat is lost. Answers with the id and the next beat.
   */
  BEAT(
      """
      local id, seen = redis.call('HGET', KEYS[1], 'id'), tonumber(ARGV[2])
      local beat = tonumber(redis.call('HGET', KEYS[1], 'beat') or 0)
      if not id or beat < seen or ARGV[4] == 'renew' then id = ARGV[3] end
      reply = {id, math.max(beat, seen) + 1}
      redis.call('HSET', KEYS[1], 'id', id)
      redis.call('HSET', KEYS[1], 'beat', reply[2])
      """),

  /**
   * A count, which is raised and never lowered. It is compared as digits because Lua's numbers are
   * doubles.
   */
  RAISE_COUNT(
      """
      local old, new = redis.call('GET', KEYS[1]), ARGV[2]
      if not old or #old < #new or (#old == #new and old < new) then
        redis.call('SET', KEYS[1], new)
      end
      """),

  /** A count, which takes the place of any other. */
  SET_COUNT(
      """
      redis.call('SET', KEYS[1], ARGV[2])
      """),

  /** Members of a set. */
  ADD_MEMBERS(
      """
      for i = 2, #ARGV do redis.call('SADD', KEYS[1], ARGV[i]) end
      """),

  /** Pairs of field and {@link VersionedJson} value; an older one never replaces a newer. */
  PUT_NEWER_FIELDS(
      """
      for i = 2, #ARGV, 2 do
        local old = redis.call('HGET', KEYS[1], ARGV[i])
        if not old or old:match('%d+') <= ARGV[i + 1]:match('%d+') then
          redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
        end
      end
      """),

  /**
   * A {@link UserHistory} as JSON, and a time. Replaces the stored history if that is no newer, or
   * if its {@code latest} is before the time. Answers with the history that is stored afterwards.
   */
  PUT_NEWER_HISTORY(
      """
      reply = redis.call('GET', KEYS[1])
      if not reply or reply:match('%d+') <= ARGV[2]:match('%d+')
          or tonumber(reply:match('"latest":(%d+)')) < tonumber(ARGV[3]) then
        redis.call('SET', KEYS[1], ARGV[2])
        reply = ARGV[2]
      end
      """),

  /** Pairs of field and value, which become the whole hash. */
  REPLACE_HASH(
      """
      redis.call('DEL', KEYS[1])
      for i = 2, #ARGV, 2 do redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
      """),

  /**
   * A format, then pairs of field and value. If the stored format is another, answers with it and
   * writes nothing.
   */
  WRITE_CATALOG(
      """
      local format = redis.call('HGET', KEYS[1], 'format')
      if format and format ~= ARGV[2] then return format end
      for i = 3, #ARGV, 2 do redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
      """),

  /**
   * Two times, then pairs of field and value. Each stored {@link VersionedJson} value from the
   * first time up to, not including, the other gives way to the one given for its field, or to
   * none.
   */
  REPLACE_FIELDS_BETWEEN(
      """
      local given = {}
      for i = 4, #ARGV, 2 do given[ARGV[i]] = ARGV[i + 1] end
      local all = redis.call('HGETALL', KEYS[1])
      for i = 1, #all, 2 do
        local time = tonumber(all[i + 1]:match('%d+'):sub(1, 16))
        if time >= tonumber(ARGV[2]) and time < tonumber(ARGV[3]) then
          if given[all[i]] then
            redis.call('HSET', KEYS[1], all[i], given[all[i]])
          else
            redis.call('HDEL', KEYS[1], all[i])
          end
        end
      end
      """);

  /** One run of a script. */
  record Call(LuaScript script, String key, List<String> arguments) {
    /** Names the key alone, since this reaches the log and arguments hold what users typed. */
    @Override
    public String toString() {
      return key;
    }
  }

  private final String lua;

  LuaScript(String body) {
    lua = "local reply\n" + body + "redis.call('EXPIRE', KEYS[1], ARGV[1])\nreturn reply";
  }

  String lua() {
    return lua;
  }

  Call on(String key, Duration life, List<String> arguments) {
    List<String> all = new ArrayList<>(arguments.size() + 1);
    all.add(Long.toString(life.toSeconds()));
    all.addAll(arguments);
    return new Call(this, key, all);
  }
}
