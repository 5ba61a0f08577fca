package dev.firn.id.autoconfigure.ledger.kubernetes;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

import dev.firn.id.ledger.Namespace;

/**
 * The names of one namespace's Leases. This is a stored format.
 *
 * @param label the value of {@link #LABEL} on each, and the start of its name
 */
record LeaseSet(String label) {

	static final String LABEL = "firn.dev/ledger";

	/**
	 * A label holds fewer characters than a namespace, and a name has no upper case. So
	 * the readable part is for people, and the hash keeps namespaces apart.
	 */
	static LeaseSet of(Namespace namespace) {
		String name = namespace.name();
		String readable = name.substring(0, Math.min(name.length(), 24)).toLowerCase(Locale.ROOT);
		try {
			byte[] hash = MessageDigest.getInstance("SHA-256").digest(name.getBytes(StandardCharsets.US_ASCII));
			return new LeaseSet(
					"firn-" + readable.replaceAll("[._]", "-") + "-" + HexFormat.of().formatHex(hash, 0, 8));
		}
		catch (NoSuchAlgorithmException ex) {
			throw new IllegalStateException(ex);
		}
	}

	String selector() {
		return LABEL + "=" + this.label;
	}

	String layout() {
		return this.label + "-layout";
	}

	String node(int number) {
		return this.label + "-" + number;
	}

	/** Returns the number in a name as it is spelled, or all of a foreign name. */
	String numberIn(String name) {
		return name.startsWith(this.label + "-") ? name.substring(this.label.length() + 1) : name;
	}

}
