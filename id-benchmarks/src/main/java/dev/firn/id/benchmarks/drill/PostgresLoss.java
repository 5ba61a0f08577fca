package dev.firn.id.benchmarks.drill;

import java.util.List;

import dev.firn.id.servers.PostgresServer;

/** A loss of PostgreSQL's, which holds the ledger and a counter. */
abstract class PostgresLoss implements Loss {

	/** The server that nodes write to now. */
	abstract PostgresServer primary();

	final String sql(String statement) {
		return primary().psql("postgres", statement);
	}

	final long counter() {
		return Long.parseLong(sql("SELECT last_taken FROM firn_block"));
	}

	@Override
	public final boolean hasCounter() {
		return true;
	}

	@Override
	public final List<String> writes() {
		return sql("SELECT node_number, record_version FROM firn_node UNION ALL SELECT node_id, last_taken "
				+ "FROM firn_receipt WHERE counter_name = '" + Node.COUNTER + "'")
			.lines()
			.toList();
	}

	@Override
	public final void leaveWitness() {
		sql("INSERT INTO firn_namespace VALUES ('witness', 1, '')");
	}

	@Override
	public final boolean hasWitness() {
		return !sql("SELECT 1 FROM firn_namespace WHERE namespace = 'witness'").isEmpty();
	}

}
