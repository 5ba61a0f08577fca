package dev.firn.id.benchmarks.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.firn.id.servers.PostgresServer;

/** A table with one kind of key, alone on a server with small buffers. */
final class GrowingTable implements AutoCloseable {

	private final PostgresServer postgres = PostgresServer.start("shared_buffers=64MB");

	private final String type;

	private final Supplier<Object> keys;

	private final String walAtStart;

	private final Connection connection;

	private final PreparedStatement insert;

	GrowingTable(String type, Supplier<Object> keys) throws SQLException {
		this.type = type;
		this.keys = keys;
		this.postgres.psql("postgres", "CREATE TABLE orders (id " + type + " PRIMARY KEY, item text NOT NULL)");
		this.walAtStart = select("pg_current_wal_lsn()");
		this.connection = DriverManager.getConnection(this.postgres.url(), this.postgres.user(),
				this.postgres.password());
		this.insert = this.connection.prepareStatement("INSERT INTO orders SELECT unnest(?), 'kettle'");
	}

	/**
	 * Inserts rows in one transaction.
	 * @return the seconds that the database took; the keys are made beforehand
	 */
	double insert(int rows) throws SQLException {
		this.insert.setArray(1,
				this.connection.createArrayOf(this.type, Stream.generate(this.keys).limit(rows).toArray()));
		long began = System.nanoTime();
		this.insert.executeUpdate();
		return (System.nanoTime() - began) / 1e9;
	}

	double rows() {
		return Double.parseDouble(select("count(*) FROM orders"));
	}

	double indexBytes() {
		return Double.parseDouble(select("pg_relation_size('orders_pkey')"));
	}

	double walBytes() {
		return Double.parseDouble(select("pg_current_wal_lsn() - '" + this.walAtStart + "'"));
	}

	private String select(String query) {
		return this.postgres.psql("postgres", "SELECT " + query).strip();
	}

	@Override
	public void close() throws SQLException {
		try (this.postgres) {
			this.connection.close();
		}
	}

}
