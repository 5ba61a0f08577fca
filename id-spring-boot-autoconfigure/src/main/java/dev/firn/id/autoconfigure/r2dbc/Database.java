package dev.firn.id.autoconfigure.r2dbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

import dev.firn.id.autoconfigure.internal.binding.PropertyText;
import dev.firn.id.autoconfigure.r2dbc.Platform.Committed;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import io.r2dbc.spi.ConnectionFactory;
import io.r2dbc.spi.R2dbcException;
import org.jspecify.annotations.Nullable;

import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.ClassPathResource;

/**
 * Runs one statement at a time on the ledger's tables, each on a connection that is
 * borrowed for it and left as it was found. The first call settles the tables' schema.
 * Every failure is a {@link LedgerException}.
 */
final class Database {

	/** As the JDBC ledger has it: a schema, plain or quoted, and the start of a name. */
	private static final Pattern PREFIX = Pattern.compile(
			"(([A-Za-z_]\\w{0,62}|\"([^\"\\p{Cntrl}]|\"\"){1,64}\"|`([^`\\p{Cntrl}]|``){1,64}`)\\.)?([A-Za-z_]\\w{0,49})?");

	private static final Pattern CREATE = Pattern.compile("(CREATE TABLE IF NOT EXISTS) firn_(\\w+)([^;]*);");

	private static final int ATTEMPTS = 10;

	private final ConnectionFactory factory;

	private final Platform platform;

	private final String prefix;

	private final boolean createTables;

	private final Duration timeout;

	private final AtomicReference<@Nullable Map<String, String>> settled = new AtomicReference<>();

	private volatile List<String> warnings = List.of();

	private volatile boolean inMemory;

	Database(ConnectionFactory factory, String prefix, boolean createTables, Duration timeout) {
		if (!PREFIX.matcher(prefix).matches()) {
			throw PropertyText.refusal("firn.jdbc.table-prefix", prefix, "cannot start a table name.",
					"Use up to 50 letters, digits or '_', after a schema and a dot if you need one: firn_ or ids.firn_.");
		}
		this.factory = factory;
		this.platform = Platform.of(factory);
		this.prefix = prefix;
		this.createTables = createTables;
		this.timeout = timeout;
	}

	Platform platform() {
		return this.platform;
	}

	/** Returns a table's name for a message, in full once that is settled. */
	String table(String name) {
		return Objects.requireNonNullElse(this.settled.get(), Map.<String, String>of())
			.getOrDefault(name, nameAtLogin(name));
	}

	/** Returns the name that leads a new connection to the table. */
	String nameAtLogin(String name) {
		return this.prefix + name;
	}

	List<String> warnings() {
		return this.warnings;
	}

	boolean isInMemory() {
		return this.inMemory;
	}

	List<Values> read(String sql, Object... arguments) {
		return run(false, (session) -> session.query(sql, arguments));
	}

	/** Returns whether a row was changed, once that is as durable as it can be made. */
	boolean write(String sql, @Nullable Object... arguments) {
		return run(true, (session) -> session.update(sql, arguments) > 0);
	}

	/** A {@link #write} of one row, which returns false if its key is taken. */
	boolean insertIfAbsent(String insert, @Nullable Object... arguments) {
		return run(true, (session) -> {
			if (this.createTables && this.platform == Platform.H2) {
				awaitKeys(session);
			}
			try {
				return session.update(this.platform.unlessPresent(insert), arguments) > 0;
			}
			catch (R2dbcException ex) {
				// PostgreSQL, whose transaction would be spoilt, is asked not to fail.
				if (Failure.of(ex) == Failure.DUPLICATE_KEY && this.platform != Platform.POSTGRESQL) {
					return false;
				}
				throw ex;
			}
		});
	}

	private <T> T run(boolean write, Function<Session, T> work) {
		try (Session session = new Session(this.factory, this.platform, tables(), this.timeout)) {
			Committed<T> committed = retrying(session, write, () -> work.apply(session));
			if (write) {
				this.warnings = committed.warnings();
			}
			return committed.result();
		}
		catch (LedgerException ex) {
			throw ex;
		}
		catch (RuntimeException ex) {
			throw new LedgerException("The database call failed: " + describe(ex), ex);
		}
	}

	private <T> Committed<T> retrying(Session session, boolean write, Supplier<T> work) {
		R2dbcException uncreated = null;
		for (int attempt = 1;; attempt++) {
			try {
				return this.platform.commit(session, write, work);
			}
			catch (R2dbcException ex) {
				Failure failure = Failure.of(ex);
				boolean again = attempt < ATTEMPTS;
				if (failure == Failure.MISSING_TABLE && this.createTables && again) {
					uncreated = create(session);
				}
				else if (failure == Failure.MISSING_TABLE || failure == Failure.NOT_ALLOWED) {
					throw unusable((uncreated != null && failure == Failure.MISSING_TABLE) ? uncreated : ex);
				}
				else if (failure != Failure.CONFLICT || !again) {
					throw ex;
				}
			}
		}
	}

	/**
	 * Returns a failure, which may not matter: of nodes that create a table at once,
	 * PostgreSQL fails all but one.
	 */
	private @Nullable R2dbcException create(Session session) {
		R2dbcException failure = null;
		for (String sql : creations()) {
			try {
				this.platform.commit(session, true, () -> session.update(sql));
			}
			catch (R2dbcException ex) {
				failure = ex;
			}
		}
		return failure;
	}

	/**
	 * A new table in H2 takes rows before it has its primary key. Only DDL queues behind
	 * a rival's CREATE TABLE.
	 */
	private void awaitKeys(Session session) {
		try {
			creations().forEach(session::update);
		}
		catch (R2dbcException ex) {
			// The insert tells whether the lack of a privilege or a schema matters.
			if (Failure.of(ex) != Failure.NOT_ALLOWED && Failure.of(ex) != Failure.MISSING_TABLE) {
				throw ex;
			}
		}
	}

	private List<String> creations() {
		return CREATE.matcher(ddl())
			.results()
			.map((table) -> table.group(1) + " {" + table.group(2) + "}" + table.group(3))
			.toList();
	}

	private String ddl() {
		try {
			return new ClassPathResource(this.platform.ddlResource(), Ledger.class.getClassLoader())
				.getContentAsString(StandardCharsets.UTF_8);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private LedgerException unusable(R2dbcException cause) {
		return new LedgerException("Firn's tables cannot be used: " + describe(cause) + " Create " + table("namespace")
				+ " and " + table("node") + " with " + this.platform.ddlResource()
				+ " from the id-core jar, and grant this user SELECT, INSERT and UPDATE.", cause);
	}

	/**
	 * Settles the names once, since a pooled connection may later be in any tenant's
	 * schema. It may be there already, so a new connection must agree.
	 */
	private Map<String, String> tables() {
		if (this.settled.get() == null) {
			Map<String, String> pooled = locate(this.factory);
			ConnectionFactory driver = Session.innermost(this.factory, ConnectionFactory.class);
			Map<String, String> fresh = (namesItsSchema() || driver.equals(this.factory)) ? pooled : locate(driver);
			if (!fresh.equals(pooled)) {
				throw unplaced("a pooled connection leads to " + pooled.get("node") + ", and a new one to "
						+ fresh.get("node"));
			}
			this.settled.compareAndSet(null, pooled);
		}
		return Objects.requireNonNull(this.settled.get());
	}

	private Map<String, String> locate(ConnectionFactory source) {
		try (Session session = new Session(source, this.platform, Map.of(), this.timeout)) {
			return this.platform.commit(session, false, () -> {
				this.inMemory = this.platform.isInMemory(session);
				return Map.of("namespace", locate(session, "namespace", "node"), "node",
						locate(session, "node", "namespace"));
			}).result();
		}
	}

	/** The table's part stays unquoted, so that it folds as it does in the scripts. */
	private String locate(Session session, String table, String other) {
		String name = this.prefix + table;
		if (namesItsSchema()) {
			return name;
		}
		String schema = this.platform.schemaOf(session, name, this.prefix + other).get(0).textOrNull(0);
		if (schema == null) {
			throw unplaced("a connection is in no schema or database that exists");
		}
		return this.platform.quote(schema) + "." + name;
	}

	private boolean namesItsSchema() {
		return this.prefix.contains(".");
	}

	private static LedgerException unplaced(String reason) {
		return new LedgerException("Firn cannot tell which tables are its own: " + Text.printable(reason)
				+ ". Put the schema that all nodes are to use in firn.jdbc.table-prefix, as in ids.firn_.");
	}

	private static String describe(RuntimeException ex) {
		return Text.causeOf(NestedExceptionUtils.getMostSpecificCause(ex))
				+ ((ex instanceof R2dbcException sql && sql.getSqlState() != null)
						? " (SQLSTATE " + sql.getSqlState() + ")." : ".");
	}

}
