package dev.firn.id.jdbc;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;

import dev.firn.id.internal.seal.Seal;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.Signs;
import dev.firn.id.internal.sql.Row;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

import static dev.firn.id.jdbc.ServerSigns.DATABASE_BITS;
import static dev.firn.id.jdbc.ServerSigns.INSTALLATION_BITS;
import static dev.firn.id.jdbc.ServerSigns.PRIMARY_BITS;
import static dev.firn.id.jdbc.ServerSigns.VERSION_BITS;

/**
 * Reads a seal and the server's signs as further columns of any query that gives one row,
 * so that a fetch needs no round trip for them.
 *
 * @param server null if it gives no sign
 */
record SealQuery(SealRows rows, @Nullable ServerSigns server) {

	/** Stands for the signs while the anchor is missing, and equals no seal's. */
	static final Signs NO_ANCHOR = new Signs(-1, -1, 0, 0, 0, 0);

	/** Returns the columns, each after a comma. */
	String columns() {
		return (this.server == null) ? "" : ", (SELECT MAX(CONCAT(format_version, ' ', " + this.rows.text() + ")) FROM "
				+ this.rows.seal() + "), " + String.join(", ", this.server.expressions());
	}

	/** Returns how many columns those are. */
	int width() {
		return (this.server == null) ? 0 : 1 + this.server.expressions().size();
	}

	SealReading read(Row row, int column) throws SQLException {
		if (this.server == null) {
			return SealReading.NO_SIGNS;
		}
		String text = row.getString(column);
		return new SealReading(Objects.requireNonNullElse(this.server.read(row, column + 1), NO_ANCHOR),
				(text != null) ? parse(text) : null, false);
	}

	/** The seal's three numbers. A stored format. */
	static Object[] numbers(Seal seal) {
		Signs signs = seal.signs();
		long server = ((((signs.version() << INSTALLATION_BITS) | signs.installation()) << DATABASE_BITS
				| signs.database()) << PRIMARY_BITS) | signs.primary();
		return new Object[] { (signs.table() << Integer.SIZE) | signs.row(), server, seal.copiedAt() };
	}

	private Seal parse(String text) {
		if (!text.matches("1( -?\\d{1,19}){3}")) {
			throw new LedgerException("The seal in Firn's table '" + this.rows.table() + "' reads '" + Text.brief(text)
					+ "', and this release of Firn reads only format 1. Upgrade this node.");
		}
		long[] numbers = Arrays.stream(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
		long server = numbers[2];
		return new Seal(new Signs(numbers[1] >>> Integer.SIZE, bits(numbers[1], 0, Integer.SIZE),
				bits(server, PRIMARY_BITS, DATABASE_BITS),
				bits(server, PRIMARY_BITS + DATABASE_BITS, INSTALLATION_BITS),
				bits(server, PRIMARY_BITS + DATABASE_BITS + INSTALLATION_BITS, VERSION_BITS),
				bits(server, 0, PRIMARY_BITS)), numbers[3]);
	}

	private static long bits(long number, int from, int count) {
		return (number >>> from) & ((1L << count) - 1);
	}

}
