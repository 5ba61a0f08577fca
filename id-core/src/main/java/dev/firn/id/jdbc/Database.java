package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.internal.sql.Lender;
import dev.firn.id.internal.sql.Link;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.jdbc.Transaction.Undo;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Runs work in a transaction of its own, on a connection that is borrowed for the call
 * and left as it was found. The first call that reaches the database settles the tables'
 * schema. Every failure is a {@link LedgerException}.
 */
final class Database {

	static final int TIMEOUT_SECONDS = 5;

	private final Lender connections;

	private final Schema schema;

	private final int timeoutSeconds;

	private final AtomicReference<@Nullable Tables> settled = new AtomicReference<>();

	private volatile @Nullable String undecidable;

	private volatile @Nullable Dialect lastSeen;

	private volatile boolean diesWithProcess;

	private volatile boolean patient;

	private volatile List<String> warnings = List.of();

	Database(DataSource dataSource, Schema schema) {
		this(dataSource, schema, TIMEOUT_SECONDS);
	}

	Database(DataSource dataSource, Schema schema, int timeoutSeconds) {
		this(new Connections(dataSource, timeoutSeconds), schema, timeoutSeconds);
	}

	Database(Lender connections, Schema schema, int timeoutSeconds) {
		this.connections = connections;
		this.schema = schema;
		this.timeoutSeconds = timeoutSeconds;
		if (schema.namesItsSchema()) {
			this.settled.set(Tables.asTyped(schema.prefix()));
		}
	}

	/**
	 * Returns a table's name for a message, in full once that is settled. A statement has
	 * a placeholder instead, such as <code>{block}</code>.
	 */
	String table(String name) {
		return tables().name(name);
	}

	Tables tables() {
		Tables tables = this.settled.get();
		return (tables != null) ? tables : Tables.asTyped(this.schema.prefix());
	}

	/** Patient calls queue for a busy pool, and open no connection beside it. */
	void patient(boolean patient) {
		this.patient = patient;
	}

	/** Runs queries that use no table, and so settles nothing. */
	<T> T ask(SqlFunction<Transaction, T> work) {
		return connect(false, false, (session) -> session.reading(work));
	}

	/** Runs DDL that uses no table. */
	<T> T define(SqlFunction<Transaction, T> work) {
		return connect(false, true, (session) -> session.once((transaction) -> {
			transaction.dialect().beforeWrite(transaction);
			return work.apply(transaction);
		}));
	}

	<T> T place(SqlFunction<Placement, T> choice) {
		return connect(true, false, (session) -> choice.apply(placement(session)));
	}

	/** Runs queries, which need not share a snapshot. */
	<T> T read(SqlFunction<Transaction, T> work) {
		return borrow(false, (session) -> session.retrying((transaction) -> {
			transaction.dialect().beforeRead(transaction);
			return work.apply(transaction);
		}));
	}

	/** Runs work whose only statement is a {@link Transaction#queryAlone}. */
	<T> T readOne(SqlFunction<Transaction, T> work) {
		return borrow(false, (session) -> session.retrying(work));
	}

	/** Returns only once the commit is as durable as the database can make it. */
	<T> T write(SqlFunction<Transaction, T> work) {
		return borrow(true, (session) -> {
			session.creation().awaitLogged(session.transaction());
			return session.durably(Rider.NONE, this::warnOf, work);
		});
	}

	/** A {@link #write} of one UPDATE. Returns the number of rows changed. */
	int update(String sql, @Nullable Object... arguments) {
		return update(Rider.NONE, sql, arguments);
	}

	int update(Rider rider, String sql, @Nullable Object... arguments) {
		return borrow(false, (session) -> update(session, rider, sql, arguments));
	}

	private int update(Session session, Rider rider, String sql, @Nullable Object... arguments) throws SQLException {
		return session.durably(rider, this::warnOf,
				(transaction) -> session.dialect().updateAlone(transaction, rider, sql, arguments));
	}

	private void warnOf(List<String> doubts) {
		this.warnings = doubts;
	}

	/** Durably inserts one row, and returns false if its key is taken. */
	boolean insertIfAbsent(String insert, @Nullable Object... arguments) {
		return insertIfAbsent(Rider.NONE, insert, arguments);
	}

	boolean insertIfAbsent(Rider rider, String insert, @Nullable Object... arguments) {
		return borrow(false, (session) -> {
			session.creation().awaitLogged(session.transaction());
			session.creation().awaitKeys();
			try {
				return update(session, rider, session.dialect().unlessPresent(insert), arguments) == 1;
			}
			catch (SQLException ex) {
				if (session.dialect().failure(ex) == SqlFailure.DUPLICATE_KEY) {
					return false;
				}
				throw ex;
			}
		});
	}

	/** Returns any doubt about the schema, the pool or the last write's durability. */
	List<String> warnings() {
		return Stream.of(tables().warnings().stream(), this.connections.warnings(), this.warnings.stream())
			.flatMap(Function.identity())
			.toList();
	}

	/** Tells whether a call has found the database to be in this process's memory. */
	boolean diesWithProcess() {
		return this.diesWithProcess;
	}

	/** Returns the dialect of the last call that reached the database. */
	@Nullable Dialect lastSeen() {
		return this.lastSeen;
	}

	/** Tells whether a call failed for a table that is missing or closed to this user. */
	boolean lackedATable(LedgerException failure) {
		Dialect dialect = this.lastSeen;
		return dialect != null && failure.getCause() instanceof SQLException cause
				&& dialect.failure(cause).concernsATable();
	}

	/** Refuses a row whose {@code format_version} this release does not know. */
	static void requireFormat(String table, int format) {
		if (format != 1) {
			throw new LedgerException("A row of " + table + " has format " + format
					+ ", and this release of Firn reads only format 1. Upgrade this node.");
		}
	}

	private <T> T borrow(boolean atomic, SqlFunction<Session, T> use) {
		return connect(this.settled.get() == null, atomic, (session) -> {
			if (this.settled.get() == null) {
				settle(session);
			}
			return use.apply(session(session.transaction().link(), session.dialect()));
		});
	}

	private Session session(Link link, Dialect dialect) {
		return new Session(new Transaction(link, dialect, this.timeoutSeconds, tables()), dialect, this.schema);
	}

	private Placement placement(Session session) throws SQLException {
		return new Placement(this.connections, session::reading, session.dialect(), this.schema);
	}

	private void settle(Session session) throws SQLException {
		try {
			if (this.undecidable == null) {
				Optional<Tables> plain = !this.connections.leavesSchemaAlone() ? Optional.empty()
						: session.once((it) -> Optional.ofNullable(Placement.beyondDoubt(it, this.schema)));
				this.settled.compareAndSet(null, plain.isPresent() ? plain.get() : placement(session).tables());
			}
		}
		catch (Placement.Undecidable ex) {
			this.undecidable = ex.getMessage();
		}
		if (this.settled.get() == null) {
			throw new LedgerException("Firn cannot tell which tables are its own. " + this.undecidable);
		}
	}

	/**
	 * @param placing whether the call chooses a schema, for which it must see the one
	 * that the pool's connections are in
	 * @param atomic whether the call has several statements that must commit together
	 */
	private <T> T connect(boolean placing, boolean atomic, SqlFunction<Session, T> use) {
		SqlFunction<Link, T> work = (link) -> inSession(link, atomic, use);
		Dialect dialect = this.lastSeen;
		boolean queues = placing || this.patient || (dialect != null && !dialect.admitsSecondWriter());
		try {
			return queues ? this.connections.pooled(work) : this.connections.any(work);
		}
		catch (SQLException ex) {
			throw SqlFailure.failed(ex);
		}
	}

	private <T> T inSession(Link link, boolean atomic, SqlFunction<Session, T> use) throws SQLException {
		Session session = session(link, dialectOf(link));
		boolean autoCommit = link.getAutoCommit();
		try (Undo mode = () -> link.setAutoCommit(autoCommit)) {
			if (!autoCommit) {
				// Such a pool leaves its own set-up, like the choice of a schema,
				// uncommitted, and our rollback would undo it.
				link.commit();
			}
			this.diesWithProcess = session.dialect().diesWithProcess(session.transaction());
			link.setAutoCommit(!atomic && session.dialect().prefersAutoCommit());
			try (Undo guard = session.dialect().guard(session.transaction())) {
				return use.apply(session);
			}
		}
	}

	/** Keeps the dialect of the last call, which may have learnt about its server. */
	private Dialect dialectOf(Link link) throws SQLException {
		Dialect found = (link instanceof JdbcLink jdbc) ? jdbc.dialect()
				: Objects.requireNonNull(Dialect.named(link.product()));
		Dialect last = this.lastSeen;
		Dialect dialect = (last != null && last.getClass() == found.getClass()) ? last : found;
		this.lastSeen = dialect;
		return dialect;
	}

}
