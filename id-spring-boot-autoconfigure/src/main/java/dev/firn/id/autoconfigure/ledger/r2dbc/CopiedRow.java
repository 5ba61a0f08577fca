package dev.firn.id.autoconfigure.ledger.r2dbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/** A row that outlives its result, in whichever Java types the driver prefers. */
final class CopiedRow implements Row {

	private final List<@Nullable Object> columns;

	private boolean wasNull;

	CopiedRow(io.r2dbc.spi.Row row) {
		this.columns = IntStream.range(0, row.getMetadata().getColumnMetadatas().size())
			.<@Nullable Object>mapToObj(row::get)
			.toList();
	}

	@Override
	public long getLong(int column) throws SQLException {
		Object value = Objects.requireNonNullElse(get(column), 0);
		if (value instanceof Number number) {
			return number.longValue();
		}
		throw new SQLException("Column " + column + " holds '" + Text.brief(value.toString()) + "', and no number");
	}

	@Override
	public boolean getBoolean(int column) throws SQLException {
		return (get(column) instanceof Boolean flag) ? flag : getLong(column) != 0;
	}

	@Override
	@SuppressWarnings("NullAway") // As the interface says, NULL reads as null.
	public String getString(int column) {
		return Objects.toString(get(column), null);
	}

	@Override
	public boolean wasNull() {
		return this.wasNull;
	}

	private @Nullable Object get(int column) {
		Object value = this.columns.get(column - 1);
		this.wasNull = value == null;
		return value;
	}

}
