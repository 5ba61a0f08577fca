package dev.firn.id;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.incident.Incident;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import org.jspecify.annotations.Nullable;

/**
 * An incident as a node record, which every ledger can keep. The records lie in a
 * namespace of their own, where no claim meets them. A stored format.
 */
final class StoredIncident {

	private static final Pattern NAMESPACE = Pattern.compile(".+\\.incidents-[0-9a-f]{16}");

	private static final Pattern TEXT = Pattern.compile("incident-1 (\\w+) (\\S+) (\\S+) (\\S+)");

	private static final String NONE = "-";

	private StoredIncident() {
	}

	/** The hash keeps long names apart, which have to be cut to make room. */
	static Namespace namespaceFor(Namespace nodes) {
		String name = nodes.name();
		try {
			byte[] hash = MessageDigest.getInstance("SHA-256").digest(name.getBytes(StandardCharsets.UTF_8));
			return new Namespace(name.substring(0, Math.min(name.length(), 32)) + ".incidents-"
					+ HexFormat.of().formatHex(hash, 0, 8));
		}
		catch (NoSuchAlgorithmException ex) {
			throw new IllegalStateException(ex);
		}
	}

	static boolean isReserved(Namespace namespace) {
		return NAMESPACE.matcher(namespace.name()).matches();
	}

	/** It is released, so that nothing takes its time for a running node's heartbeat. */
	static NodeRecord toRecord(Incident incident, int slot, long version) {
		String text = String.join(" ", "incident-1", incident.kind().name(), Objects.toString(incident.number(), NONE),
				Objects.toString(incident.fromId(), NONE), Objects.toString(incident.toId(), NONE));
		return new NodeRecord(slot, version, 0, text, incident.counter(), incident.at().toEpochMilli(), true);
	}

	/** Returns nothing for a later release's format or kind, or for a damaged text. */
	static Optional<Incident> in(NodeRecord record) {
		Matcher text = TEXT.matcher(record.holder());
		if (!text.matches()) {
			return Optional.empty();
		}
		try {
			Integer number = text.group(2).equals(NONE) ? null : Integer.valueOf(text.group(2));
			return Optional
				.of(new Incident(Incident.Kind.valueOf(text.group(1)), Instant.ofEpochMilli(record.heartbeat()), number,
						record.zone(), id(text.group(3)), id(text.group(4))));
		}
		catch (IllegalArgumentException ex) {
			return Optional.empty();
		}
	}

	private static @Nullable Long id(String text) {
		return text.equals(NONE) ? null : Long.valueOf(text);
	}

}
