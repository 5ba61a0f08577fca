package dev.firn.id.autoconfigure.series;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

import javax.sql.DataSource;

import dev.firn.id.series.DocumentNumbers;
import dev.firn.id.series.SeriesException;

import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Finds the connection of the current Spring transaction, and never opens another. */
record SpringTransactions(SeriesDatabases databases) implements DocumentNumbers.Transactions {

	@Override
	public long run(String series, Function<Connection, Long> work) {
		requireWritable(series);
		DataSource dataSource = dataSource(series);
		Connection connection = DataSourceUtils.getConnection(dataSource);
		try {
			return work.apply(connection);
		}
		catch (SeriesException ex) {
			throw translate(ex);
		}
		finally {
			DataSourceUtils.releaseConnection(connection, dataSource);
		}
	}

	static void requireWritable(String series) {
		if (!TransactionSynchronizationManager.isActualTransactionActive()
				|| !TransactionSynchronizationManager.isSynchronizationActive()) {
			throw noTransaction(series);
		}
		refuseReadOnly(series);
	}

	static void refuseReadOnly(String series) {
		if (TransactionSynchronizationManager.isCurrentTransactionReadOnly()) {
			throw new IllegalStateException("Series '" + series + "' cannot count in a read-only transaction. "
					+ "Take the number in the transaction that stores the document.");
		}
	}

	static IllegalStateException noTransaction(String series) {
		return new IllegalStateException(
				"Series '" + series + "' needs a transaction on a DataSource, so that a failure "
						+ "gives its number back. Store the document in a @Transactional method.");
	}

	static DataAccessException translate(SeriesException ex) {
		String message = String.valueOf(ex.getMessage());
		return ex.isConflict() ? new CannotAcquireLockException(message, ex.sqlException())
				: new DataAccessResourceFailureException(message, ex.sqlException());
	}

	private DataSource dataSource(String series) {
		List<DataSource> open = new ArrayList<>();
		TransactionSynchronizationManager.getResourceMap().forEach((key, resource) -> {
			if (key instanceof DataSource dataSource && resource instanceof ConnectionHolder holder
					&& holder.getConnectionHandle() != null) {
				open.add(dataSource);
			}
		});
		// Spring also binds the connection of any other DataSource that a transaction
		// uses.
		if (open.size() > 1) {
			open.removeIf(SpringTransactions::commitsByItself);
		}
		if (open.size() > 1 && open.stream().anyMatch(this.databases::hasManager)) {
			open.removeIf((dataSource) -> !this.databases.hasManager(dataSource));
		}
		if (open.size() > 1) {
			throw new IllegalStateException(
					"Series '" + series + "' cannot tell which database holds the document, since " + open.size()
							+ " have a transaction open. Add using(DataSourceUtils.getConnection(dataSource)).");
		}
		DataSource found = open.isEmpty() ? this.databases.underJta() : open.get(0);
		if (found == null) {
			throw noTransaction(series);
		}
		return found;
	}

	private static boolean commitsByItself(DataSource dataSource) {
		Connection connection = DataSourceUtils.getConnection(dataSource);
		try {
			return connection.getAutoCommit();
		}
		catch (SQLException ex) {
			throw new DataAccessResourceFailureException("A connection of this transaction cannot be used.", ex);
		}
		finally {
			DataSourceUtils.releaseConnection(connection, dataSource);
		}
	}

}
