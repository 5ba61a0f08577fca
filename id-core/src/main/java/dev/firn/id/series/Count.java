package dev.firn.id.series;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;

import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * What one row counts for: a series, a scope, and the text around the number.
 *
 * @param key a hash of the scope and the text. Databases differ on case, accents,
 * trailing spaces and empty strings, but all compare hexadecimal digits alike. A stored
 * format.
 */
record Count(String series, String key, @Nullable String scope, String before, String after) {

	/** Eighteen digits, which leaves a {@code bigint} room to go on. */
	static final long MAX_NUMBER = 999_999_999_999_999_999L;

	static Count of(String series, @Nullable String scope, String before, String after) {
		// Neither a scope nor a format can hold a line break.
		String all = Objects.toString(scope, "") + "\n" + before + "\n" + after;
		try {
			byte[] hash = MessageDigest.getInstance("SHA-256").digest(all.getBytes(StandardCharsets.UTF_8));
			return new Count(series, HexFormat.of().formatHex(hash, 0, 16), scope, before, after);
		}
		catch (NoSuchAlgorithmException ex) {
			throw new IllegalStateException(ex);
		}
	}

	/** Returns the value of a text of this count, however padded, and else 0. */
	long numberIn(String text) {
		int end = text.length() - this.after.length();
		if (end <= this.before.length() || !text.startsWith(this.before) || !text.endsWith(this.after)) {
			return 0;
		}
		String digits = text.substring(this.before.length(), end);
		return digits.matches("0*[0-9]{1,18}") ? Long.parseLong(digits) : 0;
	}

	/** Names it among its series' counts, as in <code>INV-2027-{n} of acme</code>. */
	String label() {
		return this.before + "{n}" + this.after + ((this.scope != null) ? " of " + Text.brief(this.scope) : "");
	}

}
