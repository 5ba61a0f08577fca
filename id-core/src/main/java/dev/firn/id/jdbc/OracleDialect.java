package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** Oracle 12c or later. Written from its manual, and never run on a real server. */
record OracleDialect() implements StandardDialect {

	@Override
	public String platform() {
		return "oracle";
	}

	/** The owner of public synonyms, which a statement may name in quotes. */
	@Override
	public List<String> fallback() {
		return List.of("PUBLIC");
	}

	/** Oracle gives every broken constraint the same state. */
	@Override
	public SqlFailure failure(SQLException ex) {
		return switch (ex.getErrorCode()) {
			case 942 -> SqlFailure.MISSING_TABLE;
			case 1 -> SqlFailure.DUPLICATE_KEY;
			case 60, 8177 -> SqlFailure.CONFLICT;
			case 1031 -> SqlFailure.NOT_ALLOWED;
			default -> "23000".equals(ex.getSQLState()) ? SqlFailure.OTHER : StandardDialect.super.failure(ex);
		};
	}

	@Override
	public List<String> beforeWrite(Transaction transaction) throws SQLException {
		try {
			return transaction
				.names("SELECT name FROM v$parameter WHERE name IN ('commit_wait', 'commit_write') "
						+ "AND UPPER(value) LIKE '%NOWAIT%'")
				.stream()
				.map((name) -> Durability.lazy(name.toUpperCase(Locale.ROOT) + "=NOWAIT", "WAIT"))
				.toList();
		}
		catch (SQLException ex) {
			if (!failure(ex).concernsATable()) {
				throw ex;
			}
			return List.of(Durability.unknown("COMMIT_WAIT to a user who may not read V$PARAMETER"));
		}
	}

	@Override
	public OptionalLong time(Transaction transaction) throws SQLException {
		return transaction.instant("SELECT SYSTIMESTAMP FROM DUAL");
	}

	@Override
	public List<String> pathAtLogin(Transaction transaction) throws SQLException {
		return withFallback(transaction, transaction.names("SELECT USER FROM DUAL").get(0));
	}

}
