package dev.firn.id.internal.sql;

import java.sql.SQLException;

/** A function that may use the database. */
public interface SqlFunction<A, R> {

	R apply(A argument) throws SQLException;

}
