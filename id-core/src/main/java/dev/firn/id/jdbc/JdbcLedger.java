package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.internal.seal.Seal;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.store.Glance;
import dev.firn.id.internal.store.GlanceStore;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * A ledger in two tables of an SQL database. Each call borrows a connection, commits a
 * transaction of its own, and leaves no state on the connection. The DDL is in
 * {@code dev/firn/id/jdbc/schema-<platform>.sql}.
 * <p>
 * Unless the prefix names a schema, the first call settles on that of a new connection,
 * and the tables stay there whichever schema the pool's borrowers leave behind.
 */
public final class JdbcLedger implements Ledger, SealStore, GlanceStore {

	private static final String HIDDEN_CLOCK = "The database does not tell its time with a time zone, so Firn cannot "
			+ "check this node's clock against it. Keep the clocks of all nodes synchronised.";

	private final Database database;

	private final SqlSeal seal;

	private final SqlGlance glances;

	/** What was wrong when all the records of a namespace were last read. */
	private final Map<Namespace, String> damage = new ConcurrentHashMap<>();

	private volatile boolean clockIsHidden;

	/** Uses {@code firn_namespace} and {@code firn_node}, and creates them if missing. */
	public JdbcLedger(DataSource dataSource) {
		this(dataSource, Schema.DEFAULT_PREFIX, true);
	}

	/**
	 * Uses the tables {@code namespace} and {@code node} under a prefix.
	 * @param tablePrefix the start of the tables' names, which may include a schema
	 * @param createTables whether to create a table whenever it is found missing
	 * @throws IllegalArgumentException if the prefix cannot start an unquoted name
	 */
	public JdbcLedger(DataSource dataSource, String tablePrefix, boolean createTables) {
		this(new Database(dataSource, new Schema("schema", tablePrefix, createTables)));
	}

	JdbcLedger(Database database) {
		this.database = database;
		this.seal = new SqlSeal(database, SealRows.ofLedger());
		this.glances = new SqlGlance(database, this.seal);
		// Until a number is claimed no grant can run out, and many claims at once would
		// swamp the server if each of their calls opened a connection.
		database.patient(true);
	}

	/** Refuses a damaged or an endless table. A renewal does not come this way. */
	@Override
	public List<NodeRecord> records(Namespace namespace) {
		List<NodeRecord> records = selectNodes("namespace = ?", namespace.name());
		String found = (records.size() > RecordLimit.MAX) ? RecordLimit.exceededIn(namespace.name())
				: damageIn(records, namespace);
		this.damage.compute(namespace, (same, earlier) -> found);
		if (found != null) {
			throw new LedgerException(found);
		}
		return records;
	}

	private @Nullable String damageIn(List<NodeRecord> records, Namespace namespace) {
		Set<Integer> numbers = new HashSet<>();
		String table = this.database.table("node");
		for (NodeRecord record : records) {
			// A newcomer could take over one row of a number while its holder renews
			// another.
			if (!numbers.add(record.number())) {
				return table + " has more than one row for node number " + record.number() + " of namespace '"
						+ namespace + "', as after a restore under running nodes, so no number can be claimed. Of each "
						+ "number's rows keep one with the highest ceiling_ms, and add PRIMARY KEY (namespace, node_number).";
			}
			// A writer would take the row for missing, and try to insert it for ever.
			if (record.version() == NodeRecord.ABSENT) {
				return table + " has record_version = 0 for node number " + record.number() + " of namespace '"
						+ namespace + "', which Firn never writes, so no number can be claimed. Run: UPDATE " + table
						+ " SET record_version = 1 WHERE namespace = '" + namespace + "' AND node_number = "
						+ record.number() + " AND record_version = 0;";
			}
		}
		return null;
	}

	/** Of doubled rows, the latest is the one that would show a rival. */
	@Override
	public Optional<NodeRecord> record(Namespace namespace, int number) {
		Optional<NodeRecord> latest = selectNodes("namespace = ? AND node_number = ?", namespace.name(), number)
			.stream()
			.max(Comparator.comparingLong(NodeRecord::heartbeat));
		String found = damageIn(latest.stream().toList(), namespace);
		if (found != null) {
			throw new LedgerException(found);
		}
		return latest;
	}

	private List<NodeRecord> selectNodes(String condition, Object... arguments) {
		String sql = "SELECT format_version, node_number, record_version, ceiling_ms, holder, zone_name, heartbeat_ms, "
				+ "released FROM {node} WHERE " + condition;
		return this.database.readOne((transaction) -> transaction
			.queryAlone(sql + transaction.dialect().firstRows(RecordLimit.MAX + 1), this::toRecord, arguments));
	}

	private NodeRecord toRecord(Row row) throws SQLException {
		Database.requireFormat(this.database.table("node"), row.getInt(1));
		// Oracle stores an empty holder as NULL.
		return new NodeRecord(row.getInt(2), row.getLong(3), row.getLong(4), Objects.toString(row.getString(5), ""),
				row.getString(6), row.getLong(7), row.getBoolean(8));
	}

	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
		return compareAndSet(namespace, expectedVersion, next, Rider.NONE);
	}

	/** Not for users. */
	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next, Namespace incidents,
			Consumer<Glance> seen) {
		return compareAndSet(namespace, expectedVersion, next, this.glances.rider(incidents, seen));
	}

	/** Not for users. */
	@Override
	public @Nullable Glance glance(Namespace namespace, Namespace incidents) {
		return this.glances.take(namespace, incidents);
	}

	private boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next, Rider rider) {
		boolean mayBeApplied = true;
		try {
			mayBeApplied = write(namespace, expectedVersion, next, rider);
			return mayBeApplied;
		}
		finally {
			if (mayBeApplied) {
				this.database.patient(false);
			}
		}
	}

	private boolean write(Namespace namespace, long expectedVersion, NodeRecord next, Rider rider) {
		if (expectedVersion == NodeRecord.ABSENT) {
			return this.database.insertIfAbsent(rider,
					"INSERT INTO {node} (format_version, record_version, ceiling_ms, holder, zone_name, "
							+ "heartbeat_ms, released, namespace, node_number) VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?)",
					next.version(), next.ceiling(), next.holder(), next.zone(), next.heartbeat(), next.released(),
					namespace.name(), next.number());
		}
		String sql = "UPDATE {node} SET record_version = ?, ceiling_ms = ?, holder = ?, zone_name = ?, "
				+ "heartbeat_ms = ?, released = ? WHERE namespace = ? AND node_number = ? AND record_version = ?";
		return this.database.update(rider, sql, next.version(), next.ceiling(), next.holder(), next.zone(),
				next.heartbeat(), next.released(), namespace.name(), next.number(), expectedVersion) > 0;
	}

	@Override
	public Optional<String> layout(Namespace namespace) {
		String sql = "SELECT DISTINCT format_version, layout FROM {namespace} WHERE namespace = ?";
		List<String> layouts = this.database.read((transaction) -> transaction.query(sql, (row) -> {
			Database.requireFormat(this.database.table("namespace"), row.getInt(1));
			return row.getString(2);
		}, namespace.name()));
		if (layouts.size() > 1) {
			throw new LedgerException(this.database.table("namespace") + " has more than one layout for namespace '"
					+ namespace + "', as after a restore under running nodes. Keep the row whose layout made your "
					+ "ids, and add PRIMARY KEY (namespace).");
		}
		return layouts.stream().findAny();
	}

	@Override
	public String recordLayout(Namespace namespace, String layout) {
		String sql = "INSERT INTO {namespace} (format_version, namespace, layout) VALUES (1, ?, ?)";
		// Looks first, since a table that is being restored has no key to refuse the row.
		return layout(namespace)
			.or(() -> this.database.insertIfAbsent(sql, namespace.name(), layout) ? Optional.of(layout)
					: layout(namespace))
			.orElseThrow(() -> new LedgerException("Namespace '" + namespace + "' was reset just now."));
	}

	@Override
	public OptionalLong time() {
		return this.database.ask((transaction) -> {
			if (transaction.dialect().isEmbedded(transaction)) {
				return OptionalLong.empty();
			}
			OptionalLong time = transaction.dialect().time(transaction);
			this.clockIsHidden = time.isEmpty();
			return time;
		});
	}

	/** Not for users. */
	@Override
	public SealReading readSeal() {
		return this.seal.readSeal();
	}

	/** Not for users. */
	@Override
	public void replaceSeal(@Nullable Seal expected, Seal next) {
		this.seal.replaceSeal(expected, next);
	}

	/** Not for users. */
	@Override
	public long lastHeard() {
		return this.seal.lastHeard();
	}

	/** Not for users. */
	@Override
	public @Nullable SealStore neighbour() {
		return this.seal.neighbour();
	}

	@Override
	public String resetStatement(Namespace namespace) {
		String where = " WHERE namespace = '" + namespace + "';";
		Tables tables = this.database.tables();
		return "DELETE FROM " + tables.nameAtLogin("node") + where + " DELETE FROM " + tables.nameAtLogin("namespace")
				+ where;
	}

	@Override
	public List<String> warnings() {
		Stream<String> own = Stream.concat(this.damage.values().stream(),
				Stream.ofNullable(this.clockIsHidden ? HIDDEN_CLOCK : null));
		return Stream.concat(this.database.warnings().stream(), own).toList();
	}

	/** True once a call has found the database in this process's memory. */
	@Override
	public boolean isLocal() {
		return this.database.diesWithProcess();
	}

}
