package dev.firn.id.jdbc;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockStore;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Residue;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.internal.receipts.Visit.Entry;
import dev.firn.id.internal.receipts.Visit.Receipts;
import dev.firn.id.internal.receipts.Visit.Stored;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/**
 * Counters, and their nodes' receipts, in two tables of an SQL database. Each call
 * borrows a connection and commits a transaction of its own. The tables' schema is
 * settled as {@link JdbcLedger}'s is. The DDL is in
 * {@code dev/firn/id/jdbc/blocks-<platform>.sql}.
 */
public final class JdbcBlockStore implements BlockStore, ReceiptStore {

	private static final Logger logger = System.getLogger(JdbcBlockStore.class.getName());

	/** Each look for a table that is not there may put an error in the server's log. */
	private static final long LOOK_AGAIN = Duration.ofMinutes(1).toMillis();

	private static final String LOCK_BY_UPDATE = "UPDATE {block} SET last_taken = last_taken WHERE counter_name = ?";

	private final Database database;

	private final Residue residue;

	private volatile boolean hasKeptReceipts;

	private volatile @Nullable Lack lack;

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
		this.residue = residue;
	}

	@Override
	public Block take(String name, int count, long start) {
		return locked(name, (transaction, taken) -> {
			Block block = new Block(this.residue.firstAbove(Math.max(taken, start - 1), count), this.residue.step(),
					count);
			raise(transaction, name, taken, block.last());
			return block;
		});
	}

	/** Not for users. */
	@Override
	public Entry visit(Visit visit) {
		Lack known = this.lack;
		if (known != null && !this.hasKeptReceipts && Math.abs(visit.now() - known.at()) < LOOK_AGAIN) {
			return visitWithoutReceipts(visit);
		}
		try {
			Entry entry = visitWithReceipts(visit);
			this.hasKeptReceipts = true;
			this.lack = null;
			return entry;
		}
		catch (LedgerException ex) {
			if (!this.database.lackedATable(ex)) {
				throw ex;
			}
			Entry entry = visitWithoutReceipts(visit);
			String warning = "Without " + this.database.table("receipt")
					+ ", a counter that goes back and is overtaken by another node repeats numbers unnoticed. "
					+ ex.getMessage() + " Grant DELETE on it too.";
			this.lack = new Lack(warning, visit.now());
			if (known == null) {
				logger.log(Level.WARNING, warning);
			}
			return entry;
		}
	}

	private Entry visitWithReceipts(Visit visit) {
		Entry entry = locked(visit.counter(), (transaction, taken) -> {
			ReceiptTable table = receipts(transaction, visit);
			Receipts receipts = table.read();
			Entry decided = decide(transaction, visit, new Stored(this.residue, taken, receipts));
			table.write(receipts, decided);
			return decided;
		});
		// Receipts pile up only as nodes start, so each new node clears up.
		Receipts before = Objects.requireNonNull(entry.before().receipts());
		if (before.own() == null && before.highest() > 0) {
			prune(visit);
		}
		return entry;
	}

	private Entry visitWithoutReceipts(Visit visit) {
		return locked(visit.counter(),
				(transaction, taken) -> decide(transaction, visit, new Stored(this.residue, taken, null)));
	}

	private static Entry decide(Transaction transaction, Visit visit, Stored stored) throws SQLException {
		Entry entry = visit.decide().apply(stored);
		raise(transaction, visit.counter(), stored.lastTaken(), entry.lastTaken());
		return entry;
	}

	private void prune(Visit visit) {
		try {
			locked(visit.counter(), (transaction, taken) -> receipts(transaction, visit).prune());
		}
		catch (LedgerException ex) {
			logger.log(Level.WARNING, () -> "Old receipts were not deleted, which needs the DELETE privilege on "
					+ this.database.table("receipt") + ". " + ex.getMessage());
		}
	}

	private ReceiptTable receipts(Transaction transaction, Visit visit) {
		return new ReceiptTable(transaction, visit, this.database.table("receipt"));
	}

	private static void raise(Transaction transaction, String name, long from, long to) throws SQLException {
		if (to > from) {
			transaction.update("UPDATE {block} SET last_taken = ? WHERE counter_name = ?", to, name);
		}
	}

	/**
	 * Runs work with the counter's row locked, and first creates that if it is missing.
	 */
	private <T> T locked(String name, LockedWork<T> work) {
		return ifPresent(name, work).or(() -> {
			this.database.insertIfAbsent(
					"INSERT INTO {block} (counter_name, format_version, id_step, id_offset, last_taken) VALUES (?, 1, ?, ?, 0)",
					name, this.residue.step(), this.residue.offset());
			return ifPresent(name, work);
		}).orElseThrow(() -> new LedgerException("Its row in " + table() + " was deleted just now."));
	}

	private <T> Optional<T> ifPresent(String name, LockedWork<T> work) {
		return this.database.write((transaction) -> {
			String lock = transaction.dialect().locksOnSelect() ? " FOR UPDATE" : "";
			if (lock.isEmpty() && transaction.update(LOCK_BY_UPDATE, name) < 1) {
				// Nothing is locked, so a row that has appeared since must not be read.
				return Optional.empty();
			}
			// A restore adds the primary key last, so until then there can be two rows.
			List<Long> taken = lastTaken(transaction, " WHERE counter_name = ?" + lock, name);
			return taken.isEmpty() ? Optional.empty() : Optional.of(work.apply(transaction, Collections.max(taken)));
		});
	}

	/** Refuses a table in which any counter was kept with another step or offset. */
	void requireOwnResidue() {
		this.database.read((transaction) -> lastTaken(transaction, ""));
	}

	private List<Long> lastTaken(Transaction transaction, String condition, Object... arguments) throws SQLException {
		String sql = "SELECT format_version, counter_name, id_step, id_offset, last_taken FROM {block}";
		return transaction.query(sql + condition, (row) -> {
			Database.requireFormat(table(), row.getInt(1));
			Residue recorded = new Residue(row.getInt(3), row.getInt(4));
			if (!recorded.equals(this.residue)) {
				throw new StartRefusedException(
						"Counter " + row.getString(2) + " has counted to " + row.getLong(5) + " in " + table()
								+ " with " + recorded + ", and this node would go on with " + this.residue + ".",
						Residue.HOW_TO_CHANGE);
			}
			return row.getLong(5);
		}, arguments);
	}

	private String table() {
		return this.database.table("block");
	}

	@Override
	public List<String> warnings() {
		return Stream.concat(this.database.warnings().stream(), Stream.ofNullable(this.lack).map(Lack::warning))
			.toList();
	}

	private interface LockedWork<T> {

		T apply(Transaction transaction, long lastTaken) throws SQLException;

	}

	/** Why receipts could not be kept, and when that was. */
	private record Lack(String warning, long at) {
	}

}
