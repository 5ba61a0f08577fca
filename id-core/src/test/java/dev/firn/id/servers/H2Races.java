package dev.firn.id.servers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;

import static org.assertj.core.api.Assertions.assertThat;

/** Brings about, in an embedded H2, what otherwise takes bad luck. */
public final class H2Races {

	private static final ThreadLocal<Runnable> whileHeld = new ThreadLocal<>();

	private H2Races() {
	}

	/**
	 * Runs one of Firn's scripts, and starts the work while a table of it is in view but
	 * has no primary key yet. That lasts until the work ends, or for half a second.
	 */
	public static <T> T whileKeyless(Connection rival, String script, String table, Supplier<T> work)
			throws IOException, SQLException {
		CompletableFuture<Void> held = new CompletableFuture<>();
		CompletableFuture<T> result = held.thenApplyAsync((none) -> work.get(), (task) -> new Thread(task).start());
		whileHeld.set(() -> {
			held.complete(null);
			result.exceptionally((ex) -> null).completeOnTimeout(null, 500, TimeUnit.MILLISECONDS).join();
		});
		try (InputStream ddl = H2Races.class.getResourceAsStream("/dev/firn/id/jdbc/" + script);
				Statement statement = rival.createStatement()) {
			statement.execute("CREATE ALIAS hold DETERMINISTIC FOR '" + H2Races.class.getName() + ".hold'");
			statement.execute(new String(ddl.readAllBytes(), StandardCharsets.UTF_8).replace(table + " (",
					table + " (held INTEGER GENERATED ALWAYS AS (hold()),"));
		}
		finally {
			whileHeld.remove();
		}
		return result.orTimeout(1, TimeUnit.MINUTES).join();
	}

	/**
	 * Of two claims of one number, made {@link #whileKeyless}, only the first may win.
	 */
	public static void assertWonOnce(Connection rival, Ledger ledger, Namespace namespace, NodeRecord first,
			NodeRecord second) throws IOException, SQLException {
		assertThat(
				whileKeyless(rival, "schema-h2.sql", "firn_node",
						() -> List.of(ledger.compareAndSet(namespace, NodeRecord.ABSENT, first),
								ledger.compareAndSet(namespace, NodeRecord.ABSENT, second))))
			.containsExactly(true, false);
		assertThat(ledger.records(namespace)).containsExactly(first);
	}

	/** H2 works a generated column out between showing a table and adding its key. */
	public static int hold() {
		Runnable pause = whileHeld.get();
		whileHeld.remove();
		if (pause != null) {
			pause.run();
		}
		return 0;
	}

}
