package io.touchline.pipelines.graph;

import static io.touchline.pipelines.options.OptionViews.view;

import io.touchline.clocks.CompareClocks;
import io.touchline.club.Club;
import io.touchline.club.ClubFiles;
import io.touchline.club.ClubSource;
import io.touchline.club.ClubWatch;
import io.touchline.intake.Notice;
import io.touchline.measures.Thresholds;
import io.touchline.motion.Kinematics;
import io.touchline.motion.Seconds;
import io.touchline.pipelines.columns.SecondLayouts;
import io.touchline.pipelines.columns.SessionLayouts;
import io.touchline.pipelines.options.InputOptions;
import io.touchline.pipelines.options.MeasureOptions;
import io.touchline.pipelines.options.Parsers;
import io.touchline.sessions.CheckClub;
import io.touchline.sessions.EmptyFigures;
import io.touchline.sessions.RollUp;
import io.touchline.sessions.RolledUp;
import io.touchline.sessions.Session;
import io.touchline.steps.Slice;
import io.touchline.stores.people.Forgotten;
import io.touchline.teams.TeamShapes;
import io.touchline.wiring.Inputs;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/** The part of the graph between slices and sinks, as {@link MeasureOptions} describe it. */
public record Measurements(Thresholds thresholds, ClubFiles files, Club club) {

  /** The tables for the stores, and the seconds among them for outputs of another shape. */
  public record Results(PCollection<Seconds> seconds, List<Rows<?>> tables) {}

  /** Reads the club's files, so Beam's file systems must be set up. */
  public static Measurements of(MeasureOptions options, ZoneId zone) {
    Parsers parsers = Parsers.of(view(options, InputOptions.class), zone);
    ClubFiles files =
        new ClubFiles(
            options.getRoster(),
            options.getPeriods(),
            options.getCalendar(),
            parsers.encoding().name(),
            parsers.times());
    return new Measurements(thresholds(options), files, files.read());
  }

  /** The thresholds in force, by the names of their options. */
  public Map<String, String> settings() {
    return thresholds.settings();
  }

  /** The same with no forgotten player in the names of periods and sessions. */
  public Measurements hiding(Forgotten forgotten) {
    return forgotten.hasPlayers()
        ? new Measurements(thresholds, files, club.renamed(forgotten.players()::hideIn))
        : this;
  }

  /** A live run follows the club's files. */
  public ClubSource clubOf(boolean live) {
    return live && !files.paths().isEmpty() ? new ClubWatch(files, club) : club;
  }

  /** Without periods or teams their tables are left out, and so is the work. */
  public Results applyTo(PCollection<Slice> slices, Accounts accounts) {
    boolean live = Inputs.isLive(slices);
    ClubSource source = clubOf(live);
    PCollection<Seconds> seconds =
        slices.apply("Kinematics", Kinematics.create().withThresholds(thresholds).withClub(source));
    RolledUp rolledUp = seconds.apply("RollUp", new RollUp(thresholds, source));
    if (!live && !files.paths().isEmpty()) {
      accounts.addNotices(seconds.apply("CheckClub", new CheckClub(club)));
    }
    if (!files.paths().isEmpty()) {
      var notices =
          FlatMapElements.into(TypeDescriptor.of(Notice.class))
              .via((Session session) -> CheckClub.noticesOf(source.now(), session, live));
      accounts.addNotices(rolledUp.sessions().apply("ClubNotices", notices));
    }
    accounts.addNotices(EmptyFigures.doubts(rolledUp.sessions()));
    if (!Inputs.isLive(seconds)) {
      accounts.addNotices(EmptyFigures.daysWithoutSession(seconds));
    }
    CompareClocks.Result clocks = seconds.apply("CompareClocks", new CompareClocks());
    accounts.addNotices(clocks.notices());
    List<Rows<?>> tables = new ArrayList<>();
    tables.add(new Rows<>(seconds, SecondLayouts.seconds()));
    tables.add(new Rows<>(rolledUp.sessions(), SessionLayouts.sessions()));
    tables.add(new Rows<>(rolledUp.efforts(), SessionLayouts.efforts()));
    tables.add(new Rows<>(rolledUp.heatMaps(), SessionLayouts.heatMaps()));
    if (!club.periods().isEmpty()) {
      tables.add(new Rows<>(rolledUp.periods(), SessionLayouts.periods()));
      tables.add(new Rows<>(rolledUp.periodHeatMaps(), SessionLayouts.periodHeatMaps()));
    }
    // A live roster may gain its first team while the job runs.
    if (club.roster().namesTeams() || (live && files.roster() != null)) {
      var shapes = clocks.right().apply("TeamShapes", new TeamShapes());
      tables.add(new Rows<>(shapes, SecondLayouts.teamSeconds()));
    }
    return new Results(seconds, List.copyOf(tables));
  }

  private static Thresholds thresholds(MeasureOptions options) {
    Map<String, @Nullable String> given = new LinkedHashMap<>();
    given.put("speedZones", options.getSpeedZones());
    given.put("highSpeed", options.getHighSpeed());
    given.put("sprintSpeed", options.getSprintSpeed());
    given.put("effortDuration", options.getEffortDuration());
    given.put("accelerations", options.getAccelerations());
    given.put("highPower", options.getHighPower());
    given.put("maxHeartRate", options.getMaxHeartRate());
    given.put("heartZones", options.getHeartZones());
    given.put("heatCell", options.getHeatCell());
    Thresholds thresholds = Thresholds.DEFAULT;
    for (Map.Entry<String, @Nullable String> option : given.entrySet()) {
      if (option.getValue() != null) {
        thresholds = thresholds.with(option.getKey(), option.getValue());
      }
    }
    return thresholds;
  }
}
