package dev.firn.id.internal.store;

import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;

/** A record that is stored under its number. Under another key, no write can reach it. */
public final class KeyedRecord {

	private KeyedRecord() {
	}

	/** Reads the line found under a key, which errors call {@code place}. */
	public static NodeRecord parse(String key, String line, String place) {
		NodeRecord record;
		try {
			record = NodeRecordFormat.parse(line);
		}
		catch (LedgerException ex) {
			throw new LedgerException(ex.getMessage() + " It is in " + Text.printable(place) + ".", ex);
		}
		if (!key.equals(Integer.toString(record.number()))) {
			throw new LedgerException("In " + Text.printable(place) + " is the record of number " + record.number()
					+ ". Store each record under its own number, with a ceiling no lower than the last "
					+ "that its holder was granted.");
		}
		return record;
	}

}
