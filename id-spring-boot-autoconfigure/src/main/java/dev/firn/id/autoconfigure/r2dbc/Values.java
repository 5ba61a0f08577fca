package dev.firn.id.autoconfigure.r2dbc;

import java.util.List;
import java.util.stream.IntStream;

import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import io.r2dbc.spi.Row;
import org.jspecify.annotations.Nullable;

/** A row that outlives its result, in whichever Java types the driver prefers. */
record Values(List<@Nullable Object> columns) {

	static Values of(Row row) {
		return new Values(IntStream.range(0, row.getMetadata().getColumnMetadatas().size())
			.<@Nullable Object>mapToObj(row::get)
			.toList());
	}

	long number(int column) {
		return ((Number) required(column)).longValue();
	}

	boolean flag(int column) {
		return (required(column) instanceof Boolean flag) ? flag : number(column) != 0;
	}

	String text(int column) {
		return required(column).toString();
	}

	@Nullable String textOrNull(int column) {
		return (String) this.columns.get(column);
	}

	private Object required(int column) {
		Object value = this.columns.get(column);
		if (value == null) {
			throw new LedgerException("A row of Firn's tables has NULL where Firn never writes it: "
					+ Text.brief(this.columns.toString()) + ". Repair it.");
		}
		return value;
	}

}
