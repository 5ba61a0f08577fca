package dev.firn.id.jdbc;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

import dev.firn.id.internal.sql.Lender;
import dev.firn.id.internal.sql.SqlFunction;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Settles which schema a prefix without one stands for. A pooled connection may be in any
 * tenant's schema, so it is the schema of a new connection, which is the same on every
 * node. The exception is a schema in which Firn already has rows: to leave those behind
 * would repeat what they record.
 */
final class Placement {

	private static final Logger logger = System.getLogger(Placement.class.getName());

	/** Every use of Firn leaves a row in one of these. */
	private static final List<String> MARKERS = List.of("namespace", "node", "block", "ticket");

	private static final String REMEDY = "Put the schema that all nodes are to use in " + Setting.TABLE_PREFIX
			+ ", as in ids.firn_.";

	private final Map<String, List<String>> holders = new HashMap<>();

	private final Borrowed reader;

	private final Dialect dialect;

	private final Schema schema;

	private final Set<String> tableNames;

	private final List<String> borrowedPath;

	private final List<String> loginPath;

	private final List<String> usualPath;

	/**
	 * Whether the usual path allows for the pool's settings, and not only the login's.
	 */
	private final boolean poolIsKnown;

	/** Whether a difference between the two paths can only be a borrower's doing. */
	private final boolean certain;

	Placement(Lender lender, Borrowed reader, Dialect dialect, Schema schema) throws SQLException {
		this.reader = reader;
		this.dialect = dialect;
		this.schema = schema;
		this.tableNames = schema.statements(dialect).keySet();
		this.borrowedPath = reader.read(dialect::path);
		FreshPath fresh = lender.fresh((link) -> {
			Transaction unused = new Transaction(link, dialect, Database.TIMEOUT_SECONDS, Tables.asTyped(""));
			// Without a URL to say otherwise, a new connection is where the login put it.
			return new FreshPath(dialect.path(unused), link.url().isEmpty());
		});
		this.loginPath = (fresh != null && fresh.asAtLogin()) ? fresh.schemas() : reader.read(dialect::pathAtLogin);
		this.usualPath = (fresh != null) ? fresh.schemas() : this.loginPath;
		this.poolIsKnown = fresh != null;
		this.certain = this.poolIsKnown && !lender.mayChooseSchemas();
	}

	/**
	 * Settles the usual case in one query, and with no new connection: each table exists
	 * once, and nobody has changed the path that finds it. Returns null in any other.
	 */
	static @Nullable Tables beyondDoubt(Transaction transaction, Schema schema) throws SQLException {
		Dialect dialect = transaction.dialect();
		String prefix = schema.prefix().toLowerCase(Locale.ROOT);
		Set<String> tables = schema.statements(dialect).keySet();
		Map<String, String> found = dialect.soleSchemas(transaction, tables.stream().map(prefix::concat).toList());
		Map<String, String> quoted = new HashMap<>();
		found.forEach((name, home) -> quoted.put(name.substring(prefix.length()), dialect.quote(home)));
		return quoted.keySet().equals(tables) ? new Tables(schema.prefix(), quoted, true, List.of()) : null;
	}

	/**
	 * @throws Undecidable if any choice could repeat ids
	 */
	Tables tables() throws SQLException {
		Map<String, String> usual = locate(this.usualPath);
		Map<String, String> borrowed = locate(this.borrowedPath);
		if (borrowed.equals(usual) || borrowed.isEmpty()) {
			return settle(usual, List.of());
		}
		Set<String> other = new TreeSet<>(borrowed.values());
		other.removeAll(usual.values());
		String doubt = "A pooled connection is in schema " + quoted(borrowed.values()) + ", and a new one "
				+ (usual.isEmpty() ? "in none" : "in " + quoted(usual.values())) + ". ";
		boolean otherIsUsed = anyIsUsed(other);
		if (otherIsUsed && this.certain && anyIsUsed(usual.values())) {
			throw new Undecidable(doubt + "Firn's tables have rows in both, and either may be behind the other. "
					+ REMEDY + " First raise each counter there to its highest last_taken in any schema.");
		}
		if (otherIsUsed || !(this.certain || canServe(usual))) {
			return settle(borrowed, List.of(doubt + "Firn uses the first, and a node that uses another can repeat "
					+ "this one's ids. " + REMEDY));
		}
		// The pool's own schema may be a third one, and then other nodes are using it.
		if (!this.poolIsKnown && !anyIsUsed(usual.values()) && anyIsUsed(holdersOfAny())) {
			throw new Undecidable(doubt + "Firn's tables have rows in neither, but in another. " + REMEDY);
		}
		return settle(usual, this.poolIsKnown ? List.of()
				: List.of(doubt + "Firn uses the second, and cannot see how this pool is set up. " + REMEDY));
	}

	/**
	 * Returns the quoted schema for a function. A second copy has a number of its own, so
	 * no choice repeats an id, and none is refused.
	 */
	String schemaOfFunction(String function) throws SQLException {
		if (this.usualPath.isEmpty() || this.borrowedPath.isEmpty()) {
			return quoted(firstOf(this.usualPath.isEmpty() ? this.borrowedPath : this.usualPath));
		}
		List<String> usual = firstOf(this.usualPath);
		List<String> borrowed = firstOf(this.borrowedPath);
		boolean stays = holders(function).containsAll(borrowed)
				? !(this.certain && holders(function).containsAll(usual))
				: !this.certain && (anyIsUsed(borrowed) || !mayCreateIn(usual.get(0)));
		return quoted(stays ? borrowed : usual);
	}

	private static List<String> firstOf(List<String> path) {
		return path.stream().limit(1).toList();
	}

	/** A missing table goes beside one that is there, or else where the path starts. */
	private Map<String, String> locate(List<String> path) throws SQLException {
		Map<String, String> schemas = new LinkedHashMap<>();
		for (String table : this.tableNames) {
			path.stream().filter(holdersOf(table)::contains).findFirst().ifPresent((it) -> schemas.put(table, it));
		}
		schemas.values()
			.stream()
			.findFirst()
			.or(() -> path.stream().findFirst())
			.ifPresent((home) -> this.tableNames.forEach((table) -> schemas.putIfAbsent(table, home)));
		return schemas;
	}

	private Tables settle(Map<String, String> schemas, List<String> warnings) throws SQLException {
		if (schemas.isEmpty()) {
			throw new LedgerException("A new connection is in no schema or database that exists. " + REMEDY);
		}
		warnings.forEach((warning) -> logger.log(Level.WARNING, warning));
		Map<String, String> quoted = new HashMap<>();
		for (Map.Entry<String, String> table : schemas.entrySet()) {
			String home = this.dialect.quote(table.getValue());
			quoted.put(table.getKey(), home);
			List<String> elsewhere = holdersOf(table.getKey());
			if (!elsewhere.isEmpty() && !elsewhere.contains(table.getValue())) {
				logger.log(Level.WARNING,
						this.schema.prefix() + table.getKey() + " is not yet in " + home
								+ ", where Firn will keep it, but is in " + quoted(elsewhere.stream().limit(5).toList())
								+ ". If this application has used it there, ids can repeat. " + REMEDY);
			}
		}
		return new Tables(this.schema.prefix(), quoted, schemas.equals(locate(this.loginPath)), warnings);
	}

	private boolean canServe(Map<String, String> schemas) throws SQLException {
		for (Map.Entry<String, String> table : schemas.entrySet()) {
			if (MARKERS.contains(table.getKey()) && !holdersOf(table.getKey()).contains(table.getValue())
					&& !(this.schema.create() && mayCreateIn(table.getValue()))) {
				return false;
			}
		}
		return !schemas.isEmpty();
	}

	private boolean mayCreateIn(String name) throws SQLException {
		return this.reader.read((transaction) -> this.dialect.mayCreateIn(transaction, name));
	}

	private boolean anyIsUsed(Collection<String> schemas) throws SQLException {
		for (String marker : MARKERS) {
			for (String holder : holdersOf(marker)) {
				if (schemas.contains(holder) && hasRows(holder, marker)) {
					return true;
				}
			}
		}
		return false;
	}

	private boolean hasRows(String holder, String table) throws SQLException {
		Tables there = new Tables(this.schema.prefix(), Map.of(table, this.dialect.quote(holder)), false, List.of());
		try {
			return this.reader.read((transaction) -> transaction.on(there)
				.query("SELECT COUNT(*) FROM {" + table + "}", (row) -> row.getLong(1) > 0)
				.get(0));
		}
		catch (SQLException ex) {
			// What this user cannot read, it has not been using.
			if (this.dialect.failure(ex).concernsATable()) {
				return false;
			}
			throw ex;
		}
	}

	private Set<String> holdersOfAny() throws SQLException {
		Set<String> all = new TreeSet<>();
		for (String marker : MARKERS) {
			all.addAll(holdersOf(marker));
		}
		return all;
	}

	private List<String> holdersOf(String table) throws SQLException {
		return holders(this.schema.prefix() + table);
	}

	private List<String> holders(String name) throws SQLException {
		List<String> found = this.holders.get(name);
		if (found == null) {
			found = this.reader.read((transaction) -> this.dialect.schemasWith(transaction, name));
			this.holders.put(name, found);
		}
		return found;
	}

	private String quoted(Collection<String> schemas) {
		return String.join(", ", schemas.stream().distinct().map(this.dialect::quote).toList());
	}

	private record FreshPath(List<String> schemas, boolean asAtLogin) {
	}

	/** Runs each piece of work in a transaction of its own on the borrowed connection. */
	interface Borrowed {

		<T> T read(SqlFunction<Transaction, T> work) throws SQLException;

	}

	/** Holds until a restart, since a retry on another connection would not see it. */
	static final class Undecidable extends RuntimeException {

		private static final long serialVersionUID = 1L;

		Undecidable(String message) {
			super(message);
		}

	}

}
