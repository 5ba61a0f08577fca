package dev.firn.id.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Function;

import javax.sql.DataSource;

import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.internal.sql.SqlFunction;

/**
 * Not for applications: lets document numbers make their table and keep its seal as
 * Firn's other stores do. No number is taken through it. The DDL is in
 * {@code dev/firn/id/jdbc/series-<platform>.sql}.
 */
public final class SeriesDatabase {

	private final Database database;

	private final SqlSeal seal;

	private volatile SealQuery query = new SealQuery(SealRows.ofSeries(), null);

	/** Creates the table if it is missing and may be created, and proves it writable. */
	public SeriesDatabase(DataSource dataSource, String tablePrefix, boolean createTable) {
		this.database = new Database(dataSource, new Schema("series", tablePrefix, createTable));
		this.seal = new SqlSeal(this.database, SealRows.ofSeries());
		this.database.insertIfAbsent(SealRows.ofSeries().insertAnchor());
	}

	/** Returns the table's name in the schema of whichever connection uses it. */
	public static String tableUnder(String prefix) {
		return new Schema("series", prefix, false).prefix() + "series";
	}

	/** Returns the table's name in full. */
	public String table() {
		return this.database.table("series");
	}

	/** Runs queries on a borrowed connection. */
	public <T> T read(SqlFunction<Connection, T> work) {
		return this.database.read((transaction) -> work.apply(transaction.jdbc().connection()));
	}

	/** Returns the seal, and learns which signs the server gives now. */
	public SealStore seal() {
		this.query = this.seal.with(Function.identity());
		return this.seal;
	}

	/** Returns what reads the seal as further columns of a query that gives one row. */
	public SealColumns sealColumns() {
		SealQuery known = this.query;
		return new SealColumns(this.database.tables().expand(known.columns()), (row) -> known
			.read(new JdbcLink.CurrentRow(row), row.getMetaData().getColumnCount() - known.width() + 1));
	}

	public static boolean isMissingTable(String product, SQLException ex) {
		return failure(product, ex) == SqlFailure.MISSING_TABLE;
	}

	public static boolean isDuplicateKey(String product, SQLException ex) {
		return failure(product, ex) == SqlFailure.DUPLICATE_KEY;
	}

	public static boolean isConflict(String product, SQLException ex) {
		return failure(product, ex) == SqlFailure.CONFLICT;
	}

	private static SqlFailure failure(String product, SQLException ex) {
		Dialect known = Dialect.named(product);
		return ((known != null) ? known : new OtherDialect(product, Connection.TRANSACTION_READ_COMMITTED)).failure(ex);
	}

	/**
	 * The seal's part in a query.
	 *
	 * @param sql the columns, each after a comma, to stand last. Empty if the server
	 * gives no sign.
	 * @param reader reads them from the row
	 */
	public record SealColumns(String sql, SqlFunction<ResultSet, SealReading> reader) {

		public static final SealColumns NONE = new SealColumns("", (row) -> SealReading.NO_SIGNS);

	}

}
