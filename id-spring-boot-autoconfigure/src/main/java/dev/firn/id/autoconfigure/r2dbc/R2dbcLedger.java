package dev.firn.id.autoconfigure.r2dbc;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import io.r2dbc.spi.ConnectionFactory;
import org.jspecify.annotations.Nullable;

/** A ledger in the rows of the JDBC ledger, so that nodes of both kinds can share it. */
final class R2dbcLedger implements Ledger {

	private static final String COLUMNS = "record_version, ceiling_ms, holder, zone_name, heartbeat_ms, released";

	private final Database database;

	R2dbcLedger(ConnectionFactory factory, String tablePrefix, boolean createTables) {
		this(factory, tablePrefix, createTables, Duration.ofSeconds(10));
	}

	R2dbcLedger(ConnectionFactory factory, String tablePrefix, boolean createTables, Duration timeout) {
		this.database = new Database(factory, tablePrefix, createTables, timeout);
	}

	/**
	 * Refuses doubled rows, of which a newcomer could take one while the holder renews
	 * another.
	 */
	@Override
	public List<NodeRecord> records(Namespace namespace) {
		List<NodeRecord> records = select("namespace = ?", namespace.name());
		if (records.size() > RecordLimit.MAX) {
			throw new LedgerException(RecordLimit.exceededIn(namespace.name()));
		}
		Set<Integer> numbers = new HashSet<>();
		for (NodeRecord record : records) {
			if (!numbers.add(record.number())) {
				throw damaged("node", "more than one row for node number " + record.number(), namespace,
						"Of each number's rows keep one with the highest ceiling_ms, and add PRIMARY KEY (namespace, node_number).");
			}
		}
		return records.stream().map((record) -> writable(record, namespace)).toList();
	}

	/** Of doubled rows, the latest is the one that would show a rival. */
	@Override
	public Optional<NodeRecord> record(Namespace namespace, int number) {
		return select("namespace = ? AND node_number = ?", namespace.name(), number).stream()
			.max(Comparator.comparingLong(NodeRecord::heartbeat))
			.map((record) -> writable(record, namespace));
	}

	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
		List<@Nullable Object> arguments = new ArrayList<>(Arrays.asList(next.version(), next.ceiling(), next.holder(),
				next.zone(), next.heartbeat(), next.released(), namespace.name(), next.number()));
		if (expectedVersion == NodeRecord.ABSENT) {
			return insert("{node} (" + COLUMNS + ", namespace, node_number, format_version) "
					+ "VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1)", arguments.toArray());
		}
		arguments.add(expectedVersion);
		return this.database.write("UPDATE {node} SET " + COLUMNS.replace(",", " = ?,")
				+ " = ? WHERE namespace = ? AND node_number = ? AND record_version = ?", arguments.toArray());
	}

	@Override
	public Optional<String> layout(Namespace namespace) {
		List<Values> rows = this.database
			.read("SELECT DISTINCT format_version, layout FROM {namespace} WHERE namespace = ?", namespace.name());
		rows.forEach((row) -> requireFormat("namespace", row));
		if (rows.size() > 1) {
			throw damaged("namespace", "more than one layout", namespace,
					"Keep the row whose layout made your ids, and add PRIMARY KEY (namespace).");
		}
		return rows.stream().findAny().map((row) -> row.text(1));
	}

	/** Looks first, since a table that is being restored has no key to refuse the row. */
	@Override
	public String recordLayout(Namespace namespace, String layout) {
		if (layout(namespace).isEmpty()) {
			insert("{namespace} (namespace, layout, format_version) VALUES (?, ?, 1)", namespace.name(), layout);
		}
		return layout(namespace)
			.orElseThrow(() -> new LedgerException("Namespace '" + namespace + "' was reset just now."));
	}

	@Override
	public OptionalLong time() {
		return this.database.read(this.database.platform().timeQuery())
			.stream()
			.mapToLong((row) -> row.number(0))
			.findAny();
	}

	@Override
	public String resetStatement(Namespace namespace) {
		return Stream.of("node", "namespace")
			.map((table) -> "DELETE FROM " + this.database.nameAtLogin(table) + " WHERE namespace = '" + namespace
					+ "';")
			.collect(Collectors.joining(" "));
	}

	@Override
	public List<String> warnings() {
		return this.database.warnings();
	}

	@Override
	public boolean isLocal() {
		return this.database.isInMemory();
	}

	private boolean insert(String into, @Nullable Object... arguments) {
		return this.database.insertIfAbsent("INSERT INTO " + into, arguments);
	}

	private List<NodeRecord> select(String condition, Object... arguments) {
		String sql = "SELECT format_version, node_number, " + COLUMNS + " FROM {node} WHERE " + condition
				+ this.database.platform().firstRows(RecordLimit.MAX + 1);
		return this.database.read(sql, arguments).stream().map((row) -> {
			requireFormat("node", row);
			return new NodeRecord(Math.toIntExact(row.number(1)), row.number(2), row.number(3), row.text(4),
					row.textOrNull(5), row.number(6), row.flag(7));
		}).toList();
	}

	/**
	 * A writer would take a row of version 0 for missing, and try to insert it for ever.
	 */
	private NodeRecord writable(NodeRecord record, Namespace namespace) {
		if (record.version() == NodeRecord.ABSENT) {
			throw damaged("node", "record_version = 0 for node number " + record.number(), namespace, "Set it to 1.");
		}
		return record;
	}

	private void requireFormat(String table, Values row) {
		if (row.number(0) != 1) {
			throw new LedgerException("A row of " + this.database.table(table) + " has format " + row.number(0)
					+ ", and this release of Firn reads only format 1. Upgrade this node.");
		}
	}

	private LedgerException damaged(String table, String finding, Namespace namespace, String remedy) {
		return new LedgerException(this.database.table(table) + " has " + finding + " in namespace '" + namespace
				+ "', which Firn never writes. " + remedy);
	}

}
