package dev.firn.id.migration;

import java.time.Instant;

import javax.sql.DataSource;

import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.postgres.IdFunction;
import dev.firn.id.servers.PostgresServer;
import org.postgresql.ds.PGSimpleDataSource;

/** A new database, with a running node and {@code firn_next_id()}. */
final class Shop implements AutoCloseable {

	static final IdLayout LAYOUT = IdLayout.of(Instant.parse("2018-01-01T00:00:00Z"), 41, 10, 12);

	final DataSource database;

	final SnowflakeGenerator ids;

	final String url;

	private final PostgresServer server;

	private final String name;

	Shop(PostgresServer server) {
		this.server = server;
		this.name = server.createDatabase();
		this.url = server.url(this.name) + "?user=" + server.user();
		this.database = database(this.url);
		this.ids = node(this.database).start();
		psql(IdFunction.script(LAYOUT, node(this.database).holder("firn_next_id()").reserve()));
	}

	static DataSource database(String url) {
		PGSimpleDataSource database = new PGSimpleDataSource();
		database.setUrl(url);
		return database;
	}

	static GeneratorBuilder node(DataSource database) {
		return SnowflakeGenerator.builder().layout(LAYOUT).ledger(new JdbcLedger(database));
	}

	String psql(String sql) {
		return this.server.psql(this.name, sql);
	}

	@Override
	public void close() {
		this.ids.close();
	}

}
