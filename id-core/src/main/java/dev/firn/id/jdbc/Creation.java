package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.Map;

import dev.firn.id.jdbc.Placement.Borrowed;
import dev.firn.id.ledger.LedgerException;

/** Creates the tables of one script, while other nodes and threads may do the same. */
record Creation(Borrowed session, Dialect dialect, Schema schema, Tables tables) {

	void createMissingTables() throws SQLException {
		for (Map.Entry<String, String> table : this.schema.statements(this.dialect).entrySet()) {
			try {
				if (!exists(table.getKey())) {
					this.session.read((transaction) -> transaction.update(table.getValue()));
				}
			}
			catch (SQLException ex) {
				if (!SqlFailure.standbyAdvice(ex).isEmpty()) {
					throw ex;
				}
				// Of nodes that create a table at once, PostgreSQL fails all but one.
				if (!exists(table.getKey())) {
					throw new LedgerException(
							"Table " + this.tables.name(table.getKey()) + " is missing and cannot be created: "
									+ SqlFailure.describe(ex) + " " + this.schema.advice(this.dialect, this.tables),
							ex);
				}
			}
		}
	}

	/** Makes sure that a row which is inserted next outlasts a crash. */
	void awaitLogged(Transaction idle) throws SQLException {
		if (this.schema.create() && this.dialect.showsUnloggedTables(idle)) {
			awaitRivals();
		}
	}

	/** Makes sure that a key which is inserted next is refused if it is taken. */
	void awaitKeys() throws SQLException {
		if (this.schema.create() && this.dialect.showsKeylessTables()) {
			awaitRivals();
		}
	}

	/** Only DDL queues behind a rival's CREATE TABLE, so this tries every table. */
	private void awaitRivals() throws SQLException {
		for (String create : this.schema.statements(this.dialect).values()) {
			try {
				this.session.read((transaction) -> transaction.update(create));
			}
			catch (SQLException ex) {
				// It exists or may not be created. The write tells if that matters.
				if (!this.dialect.failure(ex).concernsATable()) {
					throw ex;
				}
			}
		}
	}

	/** Asks with a query, so that the name resolves just as it does in the others. */
	private boolean exists(String table) throws SQLException {
		try {
			this.session
				.read((transaction) -> transaction.query("SELECT 1 FROM {" + table + "} WHERE 1 = 0", (row) -> 1));
			return true;
		}
		catch (SQLException ex) {
			if (this.dialect.failure(ex) == SqlFailure.MISSING_TABLE) {
				return false;
			}
			throw ex;
		}
	}

}
