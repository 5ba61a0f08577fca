package dev.firn.id.autoconfigure.node;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.FileLedger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.core.env.Environment;

/**
 * Where a fixed number is recorded if {@code firn.node.directory} is not set: among the
 * user's state files. Nobody asked for that record, so it refuses only a start whose
 * clock is behind it. Without it the node still starts, and health warns.
 *
 * @param directory one for each application, layout and number, which need not know of
 * each other
 */
record DefaultRecord(Path directory) {

	private static final Log logger = LogFactory.getLog(GeneratorConfiguration.LOG);

	/** Short whatever the settings, or a crash would lock the restart out for as long. */
	private static final Duration RUNWAY = Duration.ofSeconds(5);

	private static final int MAX_NAME_LENGTH = 100;

	/** Returns null for a user with no home. */
	static @Nullable DefaultRecord of(Environment environment, IdLayout layout, int number) {
		String application = URLEncoder.encode(environment.getProperty("spring.application.name", "application"),
				StandardCharsets.UTF_8);
		String name = application.substring(0, Math.min(application.length(), MAX_NAME_LENGTH)) + "-"
				+ layout.bits().replace('/', '-') + "-" + layout.epoch().toEpochMilli() + "-" + number;
		String state = environment.getProperty("XDG_STATE_HOME", "");
		try {
			Path home = Path.of(environment.getProperty("user.home", ""));
			if (!state.isBlank()) {
				return new DefaultRecord(Path.of(state, "firn", name).toAbsolutePath());
			}
			return home.isAbsolute() ? new DefaultRecord(home.resolve(Path.of(".local", "state", "firn", name))) : null;
		}
		catch (InvalidPathException ex) {
			return null;
		}
	}

	/** Returns null if the record cannot be written, or another process is writing it. */
	@Nullable SnowflakeGenerator start(GeneratorBuilder builder, Namespace namespace, int number) {
		FileLedger ledger = new FileLedger(this.directory);
		try {
			Files.createDirectories(this.directory);
			Optional<NodeRecord> before = ledger.record(namespace, number);
			try {
				SnowflakeGenerator generator = builder.ledger(ledger).runway(RUNWAY).start();
				logger.info("Node number " + number + " is recorded in " + this
						+ ". If that does not outlast a restart, set firn.node.directory to a place that does");
				return generator;
			}
			catch (StartRefusedException ex) {
				Optional<NodeRecord> after = ledger.record(namespace, number);
				if (ex.getCause() instanceof LedgerException || !after.equals(before)) {
					return passOver(ex.problem());
				}
				throw after.isEmpty() ? ex : withPlace(ex);
			}
		}
		catch (IOException | LedgerException ex) {
			return passOver(ex.toString());
		}
	}

	private StartRefusedException withPlace(StartRefusedException refusal) {
		return (refusal.setting() != null) ? refusal : new StartRefusedException(refusal.problem(),
				refusal.remedy() + " The number's record is in " + this + ".", refusal.getCause());
	}

	private @Nullable SnowflakeGenerator passOver(String reason) {
		logger.warn("This node keeps no record in " + this + ". " + Text.printable(reason));
		return null;
	}

	@Override
	public String toString() {
		return Text.printable(this.directory.toString());
	}

}
