package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.List;

import dev.firn.id.internal.sql.Row;

/**
 * Further columns for a statement that a write sends anyway, so that they cost no round
 * trip. A dialect reads them in the write's transaction or after it, or not at all.
 *
 * @param columns each after a comma
 */
record Rider(String columns, List<Object> arguments, ColumnReader reader) {

	static final Rider NONE = new Rider("", List.of(), (row, first) -> {
	});

	boolean isEmpty() {
		return this.columns.isEmpty();
	}

	interface ColumnReader {

		void read(Row row, int firstColumn) throws SQLException;

	}

}
