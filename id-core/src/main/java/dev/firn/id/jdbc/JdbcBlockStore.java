package dev.firn.id.jdbc;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.block.Block;
import dev.firn.id.block.BlockStore;
import dev.firn.id.internal.receipts.BeatStore;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Residue;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.ledger.LedgerException;

/**
 * Counters, and their nodes' receipts, in two tables of an SQL database. Each call
 * borrows a connection and commits a transaction of its own. The tables' schema is
 * settled as {@link JdbcLedger}'s is. The DDL is in
 * {@code dev/firn/id/jdbc/blocks-<platform>.sql}.
 */
public final class JdbcBlockStore implements BlockStore, ReceiptStore {

	private final Database database;

	private final CounterRows rows;

	private final JdbcReceipts receipts;

	/** Uses {@code firn_block} and {@code firn_receipt}, and creates them if missing. */
	public JdbcBlockStore(DataSource dataSource) {
		this(dataSource, Schema.DEFAULT_PREFIX, true);
	}

	/**
	 * Uses the tables {@code block} and {@code receipt} under a prefix.
	 * @param tablePrefix the start of the tables' names, which may include a schema
	 * @param createTable whether to create a table whenever it is found missing
	 * @throws IllegalArgumentException if the prefix cannot start an unquoted name
	 */
	public JdbcBlockStore(DataSource dataSource, String tablePrefix, boolean createTable) {
		this(dataSource, tablePrefix, createTable, new Residue(1, 0));
	}

	JdbcBlockStore(DataSource dataSource, String tablePrefix, boolean createTable, Residue residue) {
		this.database = new Database(dataSource, new Schema("blocks", tablePrefix, createTable));
		this.rows = new CounterRows(this.database, residue);
		this.receipts = new JdbcReceipts(this.database, this.rows);
	}

	@Override
	public Block take(String name, int count, long start) {
		return takeIfPresent(name, count, start).or(() -> {
			this.rows.create(name);
			return takeIfPresent(name, count, start);
		})
			.orElseThrow(
					() -> new LedgerException("Its row in " + this.database.table("block") + " was deleted just now."));
	}

	private Optional<Block> takeIfPresent(String name, int count, long start) {
		Residue residue = this.rows.residue();
		return this.rows.locked(name, (transaction, taken) -> {
			if (taken == null) {
				return Optional.empty();
			}
			Block block = new Block(residue.firstAbove(Math.max(taken, start - 1), count), residue.step(), count);
			CounterRows.raise(transaction, name, taken, block.last());
			return Optional.of(block);
		});
	}

	/** Not for users. */
	@Override
	public Entry visit(Visit visit) {
		return this.receipts.visit(visit);
	}

	/** Not for users. */
	@Override
	public BeatStore beats(int offset) {
		return this.receipts;
	}

	/** Not for users. */
	@Override
	public long highest(String counter) {
		return this.rows.highest(counter);
	}

	void requireOwnResidue() {
		this.rows.requireOwnResidue();
	}

	@Override
	public List<String> warnings() {
		return Stream.concat(this.database.warnings().stream(), this.receipts.warnings()).toList();
	}

}
