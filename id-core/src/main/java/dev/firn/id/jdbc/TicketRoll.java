package dev.firn.id.jdbc;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.receipts.Residue;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.ledger.LedgerException;

/**
 * What one ticket server has on record: who it is, and which database owns each offset. A
 * database gives out no number until all the others have recorded it as the owner of its
 * offset. So a second database at that offset is refused, and that includes the first one
 * after it has lost its data.
 */
final class TicketRoll {

	private static final String SELF = "self";

	private final Database database;

	private final Residue residue;

	private final JdbcBlockStore counters;

	TicketRoll(DataSource dataSource, String tablePrefix, boolean createTables, Residue residue,
			JdbcBlockStore counters) {
		this.database = new Database(dataSource, new Schema("tickets", tablePrefix, createTables));
		this.residue = residue;
		this.counters = counters;
	}

	/**
	 * Returns only if this database owns its offset. Once it has been admitted, the
	 * others are not asked.
	 */
	void requireAdmitted(List<TicketRoll> all) {
		Map<String, ServerEntry> entries = entries();
		ServerEntry self = self(entries);
		if (self.equals(entries.get(self.entry()))) {
			return;
		}
		for (TicketRoll other : all) {
			if (!other.residue.equals(this.residue)) {
				introduce(self, other);
			}
		}
		recordOwner(self);
	}

	private void introduce(ServerEntry self, TicketRoll other) {
		try {
			Map<String, ServerEntry> known = other.entries();
			other.self(known);
			other.recordOwner(self);
			// The newcomer may outlive the others, so it learns of retired servers too.
			known.forEach((entry, owner) -> {
				if (!entry.equals(SELF) && !owner.equals(self)) {
					recordOwner(owner);
				}
			});
		}
		catch (LedgerException ex) {
			throw new LedgerException("It is new, and ticket server " + other.residue.offset()
					+ " must be up to confirm that its offset is free. " + ex.getMessage(), ex);
		}
	}

	private ServerEntry self(Map<String, ServerEntry> entries) {
		ServerEntry self = entries.get(SELF);
		if (self == null) {
			this.counters.requireOwnResidue();
			self = putIfAbsent(SELF, new ServerEntry(this.residue, new SecureRandom().nextLong()));
		}
		if (!self.residue().equals(this.residue)) {
			throw new StartRefusedException("The ticket server configured with " + this.residue + " has "
					+ self.residue() + " on record in " + table() + ".", Residue.HOW_TO_CHANGE);
		}
		return self;
	}

	private void recordOwner(ServerEntry member) {
		if (!putIfAbsent(member.entry(), member).equals(member)) {
			throw new StartRefusedException(
					"Two databases claim offset " + member.residue().offset() + ", according to ticket server "
							+ this.residue.offset() + ". One is new or has lost its data, and would repeat the "
							+ "numbers of the other.",
					"Point " + Setting.SERVER.of(member.residue().offset())
							+ " at the original database, or remove it and give the new one an offset that was never used.");
		}
	}

	private ServerEntry putIfAbsent(String entry, ServerEntry member) {
		this.database.insertIfAbsent(
				"INSERT INTO {ticket} (entry_name, format_version, id_step, id_offset, server_id) VALUES (?, 1, ?, ?, ?)",
				entry, member.residue().step(), member.residue().offset(), member.id());
		return Objects.requireNonNull(entries().get(entry), () -> table() + " was emptied just now.");
	}

	private Map<String, ServerEntry> entries() {
		String sql = "SELECT format_version, entry_name, id_step, id_offset, server_id FROM {ticket}";
		return this.database.read((transaction) -> transaction.query(sql, (row) -> {
			Database.requireFormat(table(), row.getInt(1));
			return Map.entry(row.getString(2),
					new ServerEntry(new Residue(row.getInt(3), row.getInt(4)), row.getLong(5)));
		})).stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
	}

	private String table() {
		return this.database.table("ticket");
	}

	/** A database, known by a random id that it drew when it was first used. */
	private record ServerEntry(Residue residue, long id) {

		String entry() {
			return "offset-" + this.residue.offset();
		}

	}

}
