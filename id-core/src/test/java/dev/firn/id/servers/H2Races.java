package dev.firn.id.servers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

import org.h2.api.Trigger;
import org.h2.message.DbException;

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

	/** H2 works a generated column out between showing a table and adding its key. */
	public static int hold() {
		Runnable pause = whileHeld.get();
		whileHeld.remove();
		if (pause != null) {
			pause.run();
		}
		return 0;
	}

	/** Returns a statement after which the next query of the table fails with a code. */
	public static String failOneQuery(String table, int code) {
		return "CREATE TRIGGER \"" + code + "\" BEFORE SELECT ON " + table + " CALL '" + FailOnce.class.getName() + "'";
	}

	/** Throws the error that its name gives. */
	public static final class FailOnce implements Trigger {

		private DbException failure;

		@Override
		public void init(Connection connection, String schema, String name, String table, boolean before, int type) {
			this.failure = DbException.get(Integer.parseInt(name), table, "1");
		}

		@Override
		public void fire(Connection connection, Object[] before, Object[] after) {
			DbException due = this.failure;
			this.failure = null;
			if (due != null) {
				throw due;
			}
		}

	}

}
