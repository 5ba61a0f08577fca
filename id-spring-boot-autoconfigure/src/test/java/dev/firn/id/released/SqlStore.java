package dev.firn.id.released;

import java.util.function.Consumer;

import javax.sql.DataSource;

import dev.firn.id.jdbc.JdbcLedger;
import dev.firn.id.ledger.Ledger;

import org.springframework.jdbc.core.JdbcTemplate;

/**
 * One database, whose dump is a script with its tables and rows.
 */
record SqlStore(String fixture, DataSource dataSource) implements Store {

	@Override
	public void load(String dump) {
		sql().execute(dump);
	}

	@Override
	public void withLedger(Consumer<Ledger> use) {
		use.accept(new JdbcLedger(this.dataSource));
	}

	JdbcTemplate sql() {
		return new JdbcTemplate(this.dataSource);
	}

}
