package dev.firn.id.autoconfigure.lifecycle;

import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.BlockCounters;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Passes what the generator and the counters log at shutdown to the application's log.
 * The core logs through the JDK, and Boot's bridge from there is removed before the
 * number is released: by the JDK's shutdown hook, or else by Boot as the context stops.
 */
public final class ShutdownLog extends Handler {

	private static final Log logger = LogFactory.getLog(ShutdownLog.class);

	private final List<Logger> coreLogs = List.of(Logger.getLogger(SnowflakeGenerator.class.getName()),
			Logger.getLogger(BlockCounters.class.getName()));

	void open() {
		this.coreLogs.stream().filter((log) -> log.getHandlers().length == 0).forEach((log) -> log.addHandler(this));
	}

	@Override
	public void publish(LogRecord record) {
		if (Logger.getLogger("").getHandlers().length > 0) {
			return;
		}
		if (Level.SEVERE.equals(record.getLevel())) {
			logger.error(record.getMessage());
		}
		else {
			logger.warn(record.getMessage());
		}
	}

	@Override
	public void flush() {
	}

	@Override
	public void close() {
		this.coreLogs.forEach((log) -> log.removeHandler(this));
	}

}
