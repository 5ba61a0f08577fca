package dev.firn.id;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * What a claim adds to the holder's name in each of its records, so that a node can tell
 * its own past from another's overlap without trusting a clock. A stored format.
 *
 * @param nonce drawn for the claim, from 0 to {@link #NONCES}
 * @param floor the claim stamps only above this millisecond
 * @param serial counts the claim's writes from 1, and is {@link #RELEASE} in its last
 */
record ClaimMark(long nonce, long floor, long serial) {

	/** Eight digits in base 36. */
	static final long NONCES = 2_821_109_907_456L;

	static final long RELEASE = 0;

	static final int MAX_HOLDER_LENGTH = 100;

	private static final Pattern TEXT = Pattern.compile(" ~1:([0-9a-z]{1,8}):(-?[0-9a-z]{1,12}):([0-9a-z]{1,12})\\z");

	/** Returns null for the record of a reservation, an operator or an old dump. */
	static @Nullable ClaimMark of(NodeRecord record) {
		Matcher text = TEXT.matcher(record.holder());
		return !text.find() ? null : new ClaimMark(Long.parseLong(text.group(1), 36), Long.parseLong(text.group(2), 36),
				Long.parseLong(text.group(3), 36));
	}

	/** Returns the holder as people are shown it. */
	static String nameIn(NodeRecord record) {
		return TEXT.matcher(record.holder()).replaceFirst("");
	}

	String after(String name) {
		String text = " ~1:" + Long.toString(this.nonce, 36) + ":" + Long.toString(this.floor, 36) + ":"
				+ Long.toString(this.serial, 36);
		return name.substring(0, Math.min(name.length(), MAX_HOLDER_LENGTH - text.length())) + text;
	}

}
