package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;

import org.jspecify.annotations.Nullable;

/** SQL Server 2014 or later. Written from its manual, and never run on a real server. */
final class SqlServerDialect implements StandardDialect {

	private volatile boolean countsRows;

	@Override
	public String platform() {
		return "sqlserver";
	}

	@Override
	public List<String> fallback() {
		return List.of("dbo");
	}

	/** Until NOCOUNT is ruled out, a write must be one that can be rolled back. */
	@Override
	public int updateAlone(Transaction transaction, Rider rider, String sql, @Nullable Object... arguments)
			throws SQLException {
		int count = this.countsRows ? transaction.updateAndCommit(sql, arguments) : transaction.update(sql, arguments);
		this.countsRows = true;
		return count;
	}

	/** The driver makes most states up, and gives every broken constraint the same. */
	@Override
	public SqlFailure failure(SQLException ex) {
		return switch (ex.getErrorCode()) {
			case 208 -> SqlFailure.MISSING_TABLE;
			case 2601, 2627 -> SqlFailure.DUPLICATE_KEY;
			case 1205 -> SqlFailure.CONFLICT;
			case 229, 262, 2760 -> SqlFailure.NOT_ALLOWED;
			default -> "23000".equals(ex.getSQLState()) ? SqlFailure.OTHER : StandardDialect.super.failure(ex);
		};
	}

	/** Where delay is merely allowed, a commit must ask for it. */
	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		List<String> found = transaction
			.names("SELECT delayed_durability_desc FROM sys.databases WHERE name = DB_NAME()");
		if (found.isEmpty()) {
			return List.of(Durability.unknown("DELAYED_DURABILITY"));
		}
		return found.contains("FORCED") ? List.of(Durability.lazy("DELAYED_DURABILITY=FORCED", "DISABLED or ALLOWED"))
				: List.of();
	}

	@Override
	public OptionalLong time(Transaction transaction) throws SQLException {
		return transaction.instant("SELECT SYSDATETIMEOFFSET()");
	}

	/** FETCH needs an OFFSET, and that an order. */
	@Override
	public String firstRows(int count) {
		return " ORDER BY node_number OFFSET 0 ROWS" + StandardDialect.super.firstRows(count);
	}

}
