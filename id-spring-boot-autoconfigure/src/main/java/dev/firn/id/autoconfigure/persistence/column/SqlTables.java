package dev.firn.id.autoconfigure.persistence.column;

import java.sql.SQLException;
import java.util.function.Consumer;

/** The tables that one driver reaches. It must not wait for a caller's connection. */
public interface SqlTables {

	/** Returns false for a table that does not exist, and may for an empty one. */
	boolean mayHaveRows(String table) throws SQLException;

	/** Shows the reader each value of a query with one column, but no null. */
	void read(String query, Consumer<Object> reader) throws SQLException;

}
