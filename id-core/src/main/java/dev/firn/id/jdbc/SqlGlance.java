package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.store.Glance;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of a {@link Glance}. Whatever is amiss gives none, so that the ordinary calls
 * find it and word the error.
 */
record SqlGlance(Database database, SqlSeal seal) {

	/**
	 * Comes first, so that the tables are locked in the order in which a restore locks
	 * them.
	 */
	private static final String INCIDENTS = ", (SELECT CONCAT(COALESCE(SUM(MOD(record_version, " + Glance.MODULUS
			+ ")), 0)) FROM {node} WHERE namespace = ?)";

	private static final String LAYOUT = "(SELECT CASE WHEN COUNT(*) = 1 AND MIN(format_version) = 1 "
			+ "THEN MIN(layout) END FROM {namespace} WHERE namespace = ?)";

	@Nullable Glance take(Namespace namespace, Namespace incidents) {
		return this.database.readOne((transaction) -> {
			String clock = transaction.dialect().clock();
			SealQuery query = this.seal.likelyQuery(transaction.dialect());
			if (clock == null || query == null) {
				return Optional.<Glance>empty();
			}
			String sql = "SELECT 1" + columns(clock, query) + ", " + LAYOUT;
			Optional<Glance> glance = ServerSigns.attempt(transaction, (it) -> it.queryAlone(sql,
					(row) -> read(query, row, 2, row.getString(4 + query.width())), incidents.name(), namespace.name()))
				.stream()
				.flatMap(Optional::stream)
				.findAny();
			glance.ifPresent((answered) -> this.seal.adopt(query));
			return glance;
		}).orElse(null);
	}

	Rider rider(Namespace incidents, Consumer<Glance> seen) {
		Dialect dialect = this.database.lastSeen();
		String clock = (dialect != null) ? dialect.clock() : null;
		SealQuery query = this.seal.knownQuery();
		return (clock == null || query == null) ? Rider.NONE : new Rider(columns(clock, query),
				List.of(incidents.name()), (row, first) -> read(query, row, first, null).ifPresent(seen));
	}

	private static String columns(String clock, SealQuery query) {
		return INCIDENTS + ", " + clock + query.columns();
	}

	private static Optional<Glance> read(SealQuery query, Row row, int first, @Nullable String layout)
			throws SQLException {
		try {
			return Optional.of(new Glance(row.getLong(first + 1), query.read(row, first + 2),
					Long.parseLong(row.getString(first)), layout));
		}
		catch (LedgerException | NumberFormatException ex) {
			return Optional.empty();
		}
	}

}
