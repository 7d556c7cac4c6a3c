package io.touchline.bench.storm;

import static java.time.ZoneOffset.UTC;

import io.touchline.bench.peers.Visitors;
import io.touchline.events.View;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import redis.clients.jedis.Jedis;

/**
 * Counts in Redis, as the job that Touchline replaces did. Each of a view's seven windows takes two
 * round trips if the user is known there, and six if not.
 */
final class ViewBolt extends BaseRichBolt {
  private static final long serialVersionUID = 1;
  private static final long LIFE_SECONDS = Duration.ofDays(Visitors.DAYS + 1).toSeconds();

  private final String address;
  private transient OutputCollector out;
  private transient Jedis redis;

  ViewBolt(String address) {
    this.address = address;
  }

  @Override
  public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector out) {
    this.out = out;
    redis = new Jedis(URI.create(address), 60_000);
  }

  @Override
  public void execute(Tuple tuple) {
    if (!tuple.getSourceStreamId().equals(FileSpout.END)) {
      View view = (View) tuple.getValue(1);
      LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(view.timeMillis()), UTC);
      day.datesUntil(day.plusDays(Visitors.DAYS)).forEach(window -> count(view, window));
    }
    out.ack(tuple);
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {}

  private void count(View view, LocalDate window) {
    String scores = "esf_" + view.cityCode() + "_uv_" + window + "_mostPopularTopic";
    String visits = "temp_" + scores;
    String visit = view.userKey() + "_" + view.topicId();
    if (!redis.hexists(visits, visit)) {
      redis.hset(visits, visit, "1");
      Double score = redis.zscore(scores, view.topicId());
      redis.zadd(scores, score == null ? 1 : score + 1, view.topicId());
      redis.expire(scores, LIFE_SECONDS);
    }
    redis.expire(visits, LIFE_SECONDS);
  }
}
