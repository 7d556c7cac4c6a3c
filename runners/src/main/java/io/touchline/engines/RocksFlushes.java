package io.touchline.engines;

import java.util.Collection;
import org.apache.flink.contrib.streaming.state.RocksDBOptionsFactory;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;

/**
 * Shortens the pause in which a checkpoint has a step's RocksDB write its memory to disk. By
 * default one thread does that for the whole process, and each kind of state takes a turn of its
 * own, so every step would stand still until nearly all are done.
 */
public final class RocksFlushes implements RocksDBOptionsFactory {
  private static final long serialVersionUID = 1;

  /** They mostly wait for the disk. */
  private static final int THREADS = 4;

  @Override
  @SuppressWarnings("deprecation") // The newer option would add three times as many for compaction.
  public DBOptions createDBOptions(DBOptions options, Collection<AutoCloseable> toClose) {
    return options.setMaxBackgroundFlushes(THREADS).setAtomicFlush(true);
  }

  @Override
  public ColumnFamilyOptions createColumnOptions(
      ColumnFamilyOptions options, Collection<AutoCloseable> toClose) {
    return options;
  }
}
